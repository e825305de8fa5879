package vm

import (
	"maps"
	"slices"

	"actorjvm/actors"
	"actorjvm/engine/compiled"
	"actorjvm/heap"
)

// maxRetiredBytes is how much retired code, or at most a quarter of the cache, is worth a pause to free.
const maxRetiredBytes = 16 << 20

// sweeper tracks the code in the cache. It is guarded by tiers.mu.
type sweeper struct {
	installed    map[*compiled.Code]struct{}
	retiredCode  []*compiled.Code
	retiredBytes int // since the last sweep
	sweepAsked   bool
}

func (s *sweeper) noteInstalled(code *compiled.Code) {
	if s.installed == nil {
		s.installed = map[*compiled.Code]struct{}{}
	}
	s.installed[code] = struct{}{}
}

// noteRetired reports whether the code was in use until now.
func (s *sweeper) noteRetired(code *compiled.Code) bool {
	_, inUse := s.installed[code]
	if inUse {
		delete(s.installed, code)
		s.retiredCode, s.retiredBytes = append(s.retiredCode, code), s.retiredBytes+code.Size
	}
	return inUse
}

// sweepIfDue asks for a pause that frees retired code. If the cache is full and little of it is retired,
// all of it is, and what is still hot is compiled again.
func (vm *VM) sweepIfDue(full bool) {
	ts := &vm.tiers
	ts.mu.Lock()
	worthwhile := ts.retiredBytes >= min(maxRetiredBytes, ts.cache.Size()/4)
	ask := (full || worthwhile) && !ts.sweepAsked
	ts.sweepAsked = ts.sweepAsked || ask
	ts.mu.Unlock()
	if ask {
		vm.Coordinator.Send(&actors.Operation{Name: "SweepCode", Work: func() { vm.sweep(!worthwhile) }})
	}
}

// sweep frees the retired code that no frame is in. The world is stopped.
func (vm *VM) sweep(retireAll bool) {
	ts := &vm.tiers
	if retireAll {
		ts.mu.Lock()
		all := slices.Collect(maps.Keys(ts.installed))
		ts.mu.Unlock()
		for _, code := range all {
			vm.retire(code, "a full code cache")
		}
	}
	vm.forgetFaults()
	running := map[*compiled.Code]bool{}
	for _, t := range vm.Threads() {
		t.walk(func(frame, bool) bool { return true }, func(f codeFrame) bool {
			running[f.code] = true
			return true
		})
	}
	ts.mu.Lock()
	defer ts.mu.Unlock()
	ts.retiredCode = slices.DeleteFunc(ts.retiredCode, func(code *compiled.Code) bool {
		if !running[code] {
			vm.discard(code)
		}
		return !running[code]
	})
	ts.retiredBytes, ts.sweepAsked = 0, false
}

// mentionedClasses yields the class ids in all the code that may still run.
func (vm *VM) mentionedClasses(yield func(heap.ClassID) bool) {
	ts := &vm.tiers
	ts.mu.Lock()
	all := slices.AppendSeq(slices.Clone(ts.retiredCode), maps.Keys(ts.installed))
	ts.mu.Unlock()
	for _, code := range all {
		for _, id := range code.Mentioned {
			if !yield(id) {
				return
			}
		}
	}
}

// discard frees code that nothing can enter or return to.
func (vm *VM) discard(code *compiled.Code) {
	code.MarkStopped()
	vm.freeConstants(code)
	vm.tiers.cache.Free(code)
}
