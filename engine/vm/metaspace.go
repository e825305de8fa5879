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
