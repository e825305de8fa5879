package lang

import (
	"maps"
	"slices"

	"golang.org/x/sys/unix"

	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/flat"
	"actorjvm/heap/mem"
)

type savedLibrary struct {
	systemGroup, mainGroup heap.Root
	nextThreadID           int64
}

type savedSignal struct {
	number unix.Signal
	wanted disposition
}

// Save writes what the natives hold after Boot.
func (l *Library) Save(w *flat.Writer) {
	flat.Put(w, savedLibrary{l.systemGroup, l.mainGroup, l.nextThreadID})
	var signals []savedSignal
	for _, number := range slices.Sorted(maps.Keys(l.signals.dispositions)) {
		signals = append(signals, savedSignal{number, l.signals.dispositions[number]})
	}
	flat.Put(w, signals...)
}

// Restore stands for Boot in a restored VM. It asks again for the signals that the library had asked for.
func (l *Library) Restore(t *vm.Thread, r *flat.Reader) error {
	saved := flat.Take[savedLibrary](r)[0]
	l.systemGroup, l.mainGroup, l.nextThreadID = saved.systemGroup, saved.mainGroup, saved.nextThreadID
	for _, signal := range flat.Take[savedSignal](r) {
		if _, err := l.handleSignal(t, int32(signal.number), signal.wanted); err != nil {
			return err
		}
	}
	return l.catchQuit(t)
}

// ThreadCounter is the address through which later releases number their threads.
func (l *Library) ThreadCounter() mem.Addr { return mem.Of(&l.nextThreadID) }
