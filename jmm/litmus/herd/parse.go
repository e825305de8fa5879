// Package herd reads litmus tests in the Java syntax of herd7, and runs them on actors of their own.
package herd

import (
	"fmt"
	"slices"
	"strings"

	"actorjvm/jmm/litmus"
	"actorjvm/jmm/model"
)

// Test is a parsed test.
type Test struct {
	Name string

	file       string
	variables  names
	initial    map[int]int32
	threads    []*routine
	shown      []place // what an outcome consists of, in order
	consulted  []place // all that the test names
	filter     *proposition
	quantifier litmus.Quantifier
	condition  *proposition
}

// names numbers strings as they first appear.
type names []string

func (n *names) number(name string) int {
	if !slices.Contains(*n, name) {
		*n = append(*n, name)
	}
	return slices.Index(*n, name)
}

type handle struct {
	thread int
	name   string
}

const (
	// maxDepth keeps nesting from overflowing the stack.
	maxDepth = 200
	// maxSize bounds a test's text, since each byte may become an instruction.
	maxSize = 1 << 20
)

type parser struct {
	scanner
	*Test
	handles map[handle]int
	current *routine
	depth   int
}

// Parse reads a test. The error is a *SyntaxError.
func Parse(file, text string) (*Test, error) {
	p := &parser{
		scanner: scanner{file: file, rest: strings.TrimPrefix(text, "\ufeff"), line: 1, column: 1, names: map[string]bool{}},
		Test:    &Test{file: file, initial: map[int]int32{}}, handles: map[handle]int{},
	}
	if len(text) > maxSize {
		p.fail(token{line: 1, column: 1}, "the test is larger than %d MiB", maxSize>>20)
	}
	p.title()
	for p.expect("{"); p.until("}"); {
		p.binding()
	}
	for len(p.threads) == 0 || strings.HasPrefix(p.text, "Thread") {
		p.thread()
	}
	if p.question(); p.text != "" {
		p.fail(p.token, "expected the end of the file, found %s", p.token)
	}
	if p.err != nil {
		return nil, p.err
	}
	return p.Test, nil
}

// title also skips the free text that may stand between the name and the first block.
func (p *parser) title() {
	if p.next(); !strings.EqualFold(p.text, "Java") {
		p.fail(p.token, `a test starts with "Java" and its name, not with %s`, p.token)
	}
	p.skip(p.span(0, func(c rune) bool { return c == ' ' || c == '\t' }))
	if p.Name = p.skip(p.span(0, func(c rune) bool { return c > ' ' })); p.Name == "" {
		p.fail(p.token, "the test has no name")
	}
	for p.next(); p.text != "{" && p.text != ""; p.next() {
		if p.text == `"` {
			p.skip(min(len(p.rest), 1+p.span(0, func(c rune) bool { return c != '"' })))
		}
	}
}

func (p *parser) binding() {
	if p.isNumber() {
		thread := int(p.number())
		p.expect(":")
		name := p.name("a handle").text
		p.expect("=")
		p.handles[handle{thread, name}] = p.variables.number(p.name("a location").text)
	} else {
		p.accept("int")
		if variable := p.variables.number(p.location().text); p.accept("=") {
			p.initial[variable] = p.number()
		}
	}
	if p.text != "}" {
		p.expect(";")
	}
}

func (p *parser) location() token {
	if p.accept("[") {
		defer p.expect("]")
	}
	return p.name("a location")
}

func (p *parser) thread() {
	if len(p.threads) == model.MaxThreads {
		p.fail(p.token, "a test may have at most %d threads", model.MaxThreads)
	}
	p.expect(fmt.Sprint("Thread", len(p.threads)))
	p.current = &routine{}
	p.threads = append(p.threads, p.current)
	p.block()
}

// descend guards a recursion, and gives the function that ends it.
func (p *parser) descend() func() {
	if p.depth++; p.depth > maxDepth {
		p.fail(p.token, "this is nested more than %d deep", maxDepth)
	}
	return func() { p.depth-- }
}
