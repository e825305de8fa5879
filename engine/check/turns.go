package check

import (
	"slices"
	"strings"

	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// A loop that waits in vain may count its turns or make garbage, and so never repeat a state. While the sampler watches it, a request
// therefore also says what steers its thread: such registers, and such values as it has loaded since its last request. What it stores is left out,
// since that counts when a thread loads it.

// turn is what a thread has taken in since its last request.
type turn struct {
	watched bool
	input   uint64
	// The objects from young on are too new to be told apart. It moves up to younger every few requests.
	young, younger heap.Ref
	requests       int
}

// blur makes all new objects alike.
func (t *thread) blur(value uint64) uint64 {
	if uint64(t.turn.young) <= value && value < uint64(t.Java.TLAB.Top) && t.turn.young != heap.Null {
		return 1
	}
	return value
}

func (t *thread) takeIn(value uint64) { t.turn.input = vm.Mix(t.turn.input+1, t.blur(value)) }

// endTurn gives a request's Steering, and starts to watch the thread.
func (t *thread) endTurn() uint64 {
	const youth = 16
	state := vm.Mix(vm.Mix(t.checker.steerings.Hash(t.Java, 0, t.blur), t.turn.input), uint64(t.Number)) | 1
	if t.turn.requests%youth == 0 {
		t.turn.young, t.turn.younger = t.turn.younger, t.Java.TLAB.Top
	}
	t.turn.watched, t.turn.input = true, 0
	t.turn.requests++
	return state
}

// Load implements jmm.Memory.
func (t *thread) Load(at jmm.Location, mode jmm.Mode) uint64 {
	value := t.Player.Load(at, mode)
	if at.Kind == 'L' && value != 0 {
		value = uint64(t.currentConstant(heap.Ref(value)))
	}
	if t.turn.watched && (at.Kind != 'I' && at.Kind != 'J' || at.Origin == jmm.ByVM || !t.checker.steerings.IgnoresResult(t.Java, 0)) {
		t.takeIn(value)
	}
	return value
}

// ReadBytes implements jmm.Memory.
func (t *thread) ReadBytes(to []byte, from jmm.Location) {
	if from.Origin != jmm.ByVM && from.Object != heap.Null && !t.checker.world.Alone {
		t.Elements.ReadBytes(to, from)
	} else if t.Host.ReadBytes(to, from); t.turn.watched {
		for _, b := range to {
			t.takeIn(uint64(b))
		}
	}
}

// Update implements jmm.Modelled.
func (t *thread) Update(at jmm.Location, mode jmm.Mode, compute jmm.Computation) uint64 {
	found := t.Player.Update(at, mode, compute)
	if t.turn.watched && !t.onlyCounts() {
		t.takeIn(found)
	}
	return found
}

// CompareAndExchange implements jmm.Memory.
func (t *thread) CompareAndExchange(at jmm.Location, mode jmm.Mode, expected, value uint64) uint64 {
	return t.Update(at, mode, jmm.Exchange(expected, value))
}

// onlyCounts reports whether the program adds to an atomic variable, and is not steered by the sum.
func (t *thread) onlyCounts() bool {
	_, callee := t.place()
	return callee != nil && strings.HasPrefix(callee.Class.Name, "java/util/concurrent/atomic/Atomic") &&
		slices.Contains([]string{"incrementAndGet", "getAndIncrement", "addAndGet", "getAndAdd"}, callee.Name) &&
		t.checker.steerings.IgnoresResult(t.Java, t.libraryDepth())
}

// trackInput wraps a native method that may take something from outside the heap, after which no state is an old one.
func (c *Checker) trackInput(m *classloader.Method, native vm.Native) vm.Native {
	if name := m.Class.Name; strings.HasPrefix(name, "java/lang/") && !strings.HasPrefix(name, "java/lang/Process") || name == "java/io/FileOutputStream" ||
		strings.HasPrefix(name, "java/security/") || strings.HasPrefix(name, "java/util/concurrent/") || strings.HasPrefix(name, "jdk/internal/misc/") ||
		strings.HasPrefix(name, "jdk/internal/reflect/") || strings.HasPrefix(name, "jdk/internal/vm/") {
		return native
	}
	return native.FollowedBy(func(func(int) uint64, uint64) {
		if t := c.running(); t != nil {
			t.takeIn(uint64(t.turn.requests) << 32)
		}
	})
}
