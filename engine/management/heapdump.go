package management

import (
	"errors"
	"os"

	"actorjvm/engine/hprof"
	"actorjvm/engine/system/bridge"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// dumpHeap writes only reachable objects, whether or not it is asked to.
func dumpHeap(t *vm.Thread, _, name heap.Ref, _ bool) error {
	file, err := os.OpenFile(t.Text(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		t.StopTheWorld("HeapDumper", func() { err = errors.Join(hprof.Write(file, t.VM.HeapSnapshot()), file.Close()) })
	}
	return bridge.IOException(err)
}
