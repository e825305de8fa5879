package vm

import "actorjvm/classloader"

// DefinedClasses counts the classes that have been made from class files.
func (vm *VM) DefinedClasses() int64 { return vm.defined.Load() }

func (vm *VM) noteDefined(c *classloader.Class) {
	if c.File == nil {
		return
	}
	if vm.defined.Add(1); vm.config.Defined != nil {
		vm.config.Defined(c)
	}
}
