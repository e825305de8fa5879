package javaio

import (
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// hasStaticInitializer initialises the class, as the JNI lookup that it stands for does.
func hasStaticInitializer(t *vm.Thread, mirror heap.Ref) (bool, error) {
	class := t.VM.Reflected(mirror)
	if err := class.Initialize(t); err != nil {
		return false, err
	}
	for i := range class.Methods {
		if class.Methods[i].Name == "<clinit>" {
			return true, nil
		}
	}
	return false, nil
}
