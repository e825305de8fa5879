package system

import (
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// imageBuffer shares the VM's mapping of lib/modules. For any other image the library makes its own.
func (s *System) imageBuffer(t *vm.Thread, path heap.Ref) (heap.Ref, error) {
	if t.Text(path) != s.config.ImagePath {
		return heap.Null, nil
	}
	data := s.config.Image.Bytes()
	return t.Construct("java/nio/DirectByteBuffer", t.VM.Release().AddressBuffer, uint64(mem.Of(&data[0])), uint64(len(data)))
}
