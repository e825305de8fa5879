package vm

import (
	"actorjvm/classloader"
	"actorjvm/threads"
)

// MakeRoomForClass throws OutOfMemoryError if a class file of so many bytes would take the loaded classes past
// their limit, even once the unreachable ones are gone. It is a safepoint.
func (t *Thread) MakeRoomForClass(bytes int) error {
	vm := t.VM
	fits := func() bool { return vm.config.MaxMetaspace == 0 || vm.Area.Bytes()+bytes <= vm.config.MaxMetaspace }
	if fits() {
		return nil
	}
	t.CollectFully(threads.MetadataCause)
	// Dead classes stay on record until the compilations that are under way have ended.
	t.Outside(func() {
		vm.unloading.compiling.Lock()
		defer vm.unloading.compiling.Unlock()
		vm.forgetStopped()
	})
	if !fits() {
		return classloader.Throw("OutOfMemoryError", "Metaspace")
	}
	return nil
}

// maxInterned leaves a quarter of the heap's table of roots for constants and classes.
const maxInterned = 24 << 20

// MakeRoomForString throws OutOfMemoryError if no more strings can be interned, even once the unreachable ones are gone.
// It is a safepoint.
func (t *Thread) MakeRoomForString() error {
	full := func() bool {
		table := &t.VM.strings
		table.mu.Lock()
		defer table.mu.Unlock()
		return len(table.roots) >= maxInterned
	}
	if full() {
		if t.CollectFully("Metadata GC Threshold"); full() {
			return classloader.Throw("OutOfMemoryError", "more than %d strings are interned", maxInterned)
		}
	}
	return nil
}
