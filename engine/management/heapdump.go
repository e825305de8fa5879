package management

import (
	"errors"

	"actorjvm/engine/hprof"
	"actorjvm/engine/system/bridge"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// dumpHeap writes only reachable objects, whether or not it is asked to.
func dumpHeap(t *vm.Thread, _, name heap.Ref, _ bool) error {
	file, err := hprof.Create(t.Text(name))
	if err == nil {
		t.StopTheWorld("HeapDumper", func() { err = errors.Join(hprof.Write(file, t.VM.HeapSnapshot()), file.Close()) })
	}
	return bridge.IOException(err)
}
