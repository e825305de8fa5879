package jcstress

import (
	"fmt"
	"strings"

	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
	"actorjvm/jmm/explore"
	"actorjvm/jmm/litmus"
	"actorjvm/jmm/model"
)

// Outcome implements explore.Program. As in jcstress, a thread that an actor has started need not end.
func (p *program) Outcome(_ *model.Execution, stuck []explore.Stuck) (string, bool) {
	for _, a := range p.parts[:len(p.Cast())] {
		if a.failure != nil && p.termination {
			return "ERROR", true
		} else if a.failure != nil {
			return fmt.Sprintf("%s%s throws %v", litmus.ErrorPrefix, p.ThreadName(a.Number), a.failure), true
		}
	}
	switch ended := len(stuck) == 0 || stuck[0].Request.Thread >= p.Leads; {
	case p.termination && ended:
		return "TERMINATED", true
	case p.termination && stuck[0].Request.Thread == 0:
		return "STALE", true
	case ended:
		return p.text, true
	}
	var places []string
	for _, s := range stuck {
		if s.Request.Site != 0 {
			places = append(places, fmt.Sprintf("%s never gets past %s", p.ThreadName(s.Request.Thread), p.SiteText(s.Request.Site)))
		}
	}
	return litmus.ErrorPrefix + strings.Join(places, ", and "), true
}

// resultText is the result's own text, or if it has no toString that of its fields.
func (p *program) resultText(t *vm.Thread) (string, error) {
	const toString = "()Ljava/lang/String;"
	class, result := p.classes[p.result], p.instances[p.result]
	for c := class; c.Super != nil; c = c.Super {
		if m := c.DeclaredMethod("toString", toString); m != nil {
			text, err := t.Call(m, vm.Bits(result))
			return textOf(t, text), err
		}
	}
	var parts []string
	for i := range class.Fields {
		if f := &class.Fields[i]; !f.IsStatic() {
			parameter := map[byte]string{'B': "I", 'S': "I", 'L': "Ljava/lang/Object;"}[f.Kind()]
			if parameter == "" {
				parameter = f.Descriptor
			}
			value := t.Memory.Load(jmm.Location{Object: result, Offset: f.Offset, Kind: f.Kind()}, jmm.Plain)
			text, err := t.CallStatic("java/lang/String", "valueOf", "("+parameter+")Ljava/lang/String;", value)
			if err != nil {
				return "", err
			}
			parts = append(parts, textOf(t, text))
		}
	}
	return strings.Join(parts, ", "), nil
}

func textOf(t *vm.Thread, s uint64) string {
	if heap.Ref(s) == heap.Null {
		return "null"
	}
	return t.Text(heap.Ref(s))
}
