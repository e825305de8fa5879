package ir

import (
	"fmt"
	"math"
	"strings"
)

func (b *Block) String() string { return fmt.Sprintf("b%d", b.ID) }

// String names the value where it is used.
func (v *Value) String() string {
	switch {
	case v.Op == Root:
		return fmt.Sprintf("root%d", v.Aux)
	case v.Op != Const:
		return fmt.Sprintf("v%d", v.ID)
	case v.Type == Float:
		return fmt.Sprintf("%gf", math.Float32frombits(uint32(v.Aux)))
	case v.Type == Double:
		return fmt.Sprintf("%gd", math.Float64frombits(uint64(v.Aux)))
	case v.Type == Ref:
		return fmt.Sprintf("@%d", v.Aux)
	}
	return fmt.Sprint(v.Aux)
}

// Definition is the value's line in a dump.
func (v *Value) Definition() string {
	var s strings.Builder
	if v.Type != Void {
		fmt.Fprintf(&s, "%v %v = ", v.Type, v)
	}
	s.WriteString(v.Op.String())
	if v.Op == Guard || v.Op == Branch || v.Op == Select {
		fmt.Fprintf(&s, " %v", v.Cond)
	}
	if v.Kind != 0 {
		fmt.Fprintf(&s, ".%c", v.Kind)
	}
	for _, arg := range v.Args {
		fmt.Fprintf(&s, " %v", arg)
	}
	if v.Aux != 0 {
		fmt.Fprintf(&s, " [%d]", v.Aux)
	}
	if v.Subject != nil {
		fmt.Fprintf(&s, " %v", v.Subject)
	}
	if v.Exit != nil && v.State.Position != nil {
		at := v.State.Position
		fmt.Fprintf(&s, "  ; %s:%d", at.Body.Method.Name, at.Body.Line(at.Index))
	}
	return s.String()
}

func (f *Func) String() string {
	var s strings.Builder
	for _, b := range f.Blocks {
		fmt.Fprintf(&s, "%v: from %v, to %v, %.3g times\n", b, b.Preds, b.Succs, b.Freq)
		for _, v := range b.Values {
			fmt.Fprintf(&s, "  %s\n", v.Definition())
		}
	}
	return s.String()
}
