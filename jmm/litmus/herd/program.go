package herd

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"go.uber.org/zap"

	"actorjvm/actors"
	"actorjvm/jmm"
	"actorjvm/jmm/explore"
	"actorjvm/jmm/litmus"
	"actorjvm/jmm/model"
)

// program is a test on actors. It implements explore.Program.
type program struct {
	*Test
	dispatcher *actors.Deterministic
	system     *actors.System
	mainMemory *jmm.MainMemory
	actors     []*thread
	crash      error
	labels     []string // of shown
	id         []byte
}

func (t *Test) spawn() (explore.Program, func()) {
	p := &program{Test: t, dispatcher: actors.NewDeterministic(actors.InOrder)}
	p.system = actors.NewSystem(p.dispatcher, zap.NewNop(), func(reason any, stack []byte) {
		p.crash = fmt.Errorf("an actor crashed: %v\n%s", reason, stack)
	})
	p.mainMemory = jmm.SpawnMainMemory(p.system, nil)
	for _, place := range t.shown {
		p.labels = append(p.labels, place.String()+"=")
	}
	return p, p.system.Close
}

func (p *program) MainMemory() *jmm.MainMemory { return p.mainMemory }

func (p *program) Spoiled() bool { return false }

func (p *program) Doubt() string { return "" }

func (p *program) Version() uint64 { return 0 }

func (p *program) Restore() (bool, error) { return false, nil }

func (p *program) Start(explore.Stage) (int, error) {
	for i, r := range p.threads {
		t := &thread{routine: r, test: p.Test, mainMemory: p.mainMemory.Address, values: make([]int32, len(r.locals))}
		t.request.From, t.request.Thread = p.system.NewThread(func() {}), i
		t.request.From.Spawn(t)
		p.actors = append(p.actors, t)
	}
	return len(p.actors), nil
}

func (p *program) Settle() error {
	p.dispatcher.Settle()
	return p.crash
}

func (p *program) Outcome(x *model.Execution, _ []explore.Stuck) (string, bool) {
	for _, t := range p.actors {
		if t.dividedByZero != 0 {
			return litmus.ErrorPrefix + "division by zero at " + p.SiteText(actors.Site(t.dividedByZero)), true
		}
	}
	valueOf := func(at place) int32 {
		if at.thread != inMemory {
			return p.actors[at.thread].values[at.index]
		}
		x.Open(variableAt(at.index), bitsOf(p.initial[at.index]))
		return int32(x.Fresh(variableAt(at.index)).Found)
	}
	p.id = p.id[:0]
	for i, at := range p.shown {
		p.id = append(strconv.AppendInt(append(p.id, p.labels[i]...), int64(valueOf(at)), 10), "; "...)
	}
	return strings.TrimSuffix(string(p.id), " "), p.filter == nil || p.filter.holds(valueOf)
}

func (p *program) ThreadName(thread int) string { return fmt.Sprint("Thread", thread) }

func (p *program) VariableName(v actors.Variable) string { return p.variables[v.Offset] }

func (p *program) SiteText(line actors.Site) string {
	return fmt.Sprintf("%s:%d", filepath.Base(p.file), line)
}

func (p *program) ValueText(_ actors.Variable, value uint64) string { return fmt.Sprint(int32(value)) }

// stateOf reads the values back from an id that Outcome made.
func stateOf(id string) (values []int32) {
	for equation := range strings.FieldsSeq(id) {
		value, _ := strconv.Atoi(equation[strings.IndexByte(equation, '=')+1 : len(equation)-1])
		values = append(values, int32(value))
	}
	return values
}
