package herd

import (
	"slices"
	"strings"

	"actorjvm/actors"
)

func (p *parser) emit(in instruction) int {
	p.current.code = append(p.current.code, in)
	return len(p.current.code) - 1
}

func (p *parser) land(jump int) { p.current.code[jump].operand = int32(len(p.current.code)) }

func (p *parser) block() {
	for p.expect("{"); p.until("}"); {
		p.statement()
	}
}

func (p *parser) statement() {
	defer p.descend()()
	switch {
	case p.text == "{":
		p.block()
		return
	case p.accept("if"):
		p.conditional()
		return
	case p.text == "while", p.text == "for", p.text == "do", p.text == "synchronized":
		p.fail(p.token, "herd7's syntax has no %s; write the test as a jcstress class", p.token)
	case p.accept("int"):
		if local := p.current.locals.number(p.name("a local").text); p.accept("=") {
			p.assign(local)
		}
	case p.text != ";":
		p.simple(p.name("a statement"))
	}
	p.expect(";")
}

func (p *parser) conditional() {
	p.parenthesised()
	skip := p.emit(instruction{op: jumpIfZero})
	if p.statement(); p.accept("else") {
		over := p.emit(instruction{op: jump})
		p.land(skip)
		p.statement()
		skip = over
	}
	p.land(skip)
}

func (p *parser) parenthesised() {
	p.expect("(")
	p.expression(0)
	p.expect(")")
}

func (p *parser) assign(local int) {
	p.expression(0)
	p.emit(instruction{op: setLocal, operand: int32(local)})
}

func (p *parser) simple(first token) {
	if p.accept("=") {
		p.assign(p.current.locals.number(first.text))
		return
	}
	if p.text == "." {
		if p.access(first) != actors.Write {
			p.emit(instruction{op: discard})
		}
		return
	}
	mode, known := map[string]actors.Mode{
		"fullFence": actors.Volatile, "acquireFence": actors.Acquire, "loadLoadFence": actors.Acquire,
		"releaseFence": actors.Release, "storeStoreFence": actors.Release,
	}[first.text]
	if !known {
		p.fail(first, "%s is not a fence, and no assignment or access follows it", first)
	}
	p.expect("(", ")")
	p.emit(instruction{op: act, action: actors.Action{Op: actors.Fence, Mode: mode, Site: actors.Site(first.line)}})
}

// method is a VarHandle's method in all its modes.
type method struct {
	stem      string
	op        actors.Op
	arguments int
	bare      actors.Mode
	suffixes  []actors.Mode
	operator  string
}

func findMethod(name string) (method, actors.Mode, bool) {
	halves := []actors.Mode{actors.Acquire, actors.Release}
	for _, m := range [...]method{
		{"get", actors.Read, 0, actors.Plain, []actors.Mode{actors.Opaque, actors.Acquire, actors.Volatile}, ""},
		{"set", actors.Write, 1, actors.Plain, []actors.Mode{actors.Opaque, actors.Release, actors.Volatile}, ""},
		{"compareAndExchange", actors.Update, 2, actors.Volatile, halves, ""},
		{"getAndAdd", actors.Update, 1, actors.Volatile, halves, "+"},
		{"getAndBitwiseOr", actors.Update, 1, actors.Volatile, halves, "||"},
		{"getAndBitwiseAnd", actors.Update, 1, actors.Volatile, halves, "&&"},
		{"getAndBitwiseXor", actors.Update, 1, actors.Volatile, halves, "^"},
	} {
		if name == m.stem {
			return m, m.bare, true
		}
		for _, mode := range m.suffixes {
			if word := mode.String(); name == m.stem+strings.ToUpper(word[:1])+word[1:] {
				return m, mode, true
			}
		}
	}
	return method{}, 0, false
}

func (p *parser) access(receiver token) actors.Op {
	thread := len(p.threads) - 1
	variable, bound := p.handles[handle{thread, receiver.text}]
	if !bound {
		p.fail(receiver, "the first block does not bind %d:%s", thread, receiver.text)
	}
	p.expect(".")
	name := p.name("a method")
	m, mode, known := findMethod(name.text)
	if !known {
		p.fail(name, "herd7's syntax has no method %s", name)
	}
	p.expect("(")
	for i := range m.arguments {
		if i > 0 {
			p.expect(",")
		}
		p.expression(0)
	}
	p.expect(")")
	p.emit(instruction{op: act, operator: m.operator, action: actors.Action{
		Op: m.op, Mode: mode, Variable: variableAt(variable), Site: actors.Site(receiver.line),
	}})
	return m.op
}

func (p *parser) expression(level int) {
	levels := [...][]string{{"||"}, {"^"}, {"&&"}, {"==", "!=", "<", "<=", ">", ">="}, {"+", "-"}, {"*", "/"}}
	if level == len(levels) {
		p.operand()
		return
	}
	for p.expression(level + 1); slices.Contains(levels[level], p.text); {
		operator := p.next()
		p.expression(level + 1)
		p.emit(instruction{op: calculate, operator: operator.text, operand: int32(operator.line)})
	}
}

func (p *parser) operand() {
	defer p.descend()()
	if p.isNumber() {
		p.emit(instruction{op: constant, operand: p.number()})
	} else if p.text == "(" {
		p.parenthesised()
	} else if name := p.name("an expression"); p.text != "." {
		p.emit(instruction{op: getLocal, operand: int32(p.local(p.current, name))})
	} else if p.access(name) == actors.Write {
		p.fail(name, "a write has no value")
	}
}

func (p *parser) local(r *routine, name token) int {
	index := slices.Index(r.locals, name.text)
	if index < 0 {
		p.fail(name, "the thread has no local %s", name)
	}
	return index
}
