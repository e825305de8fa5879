package startup

import (
	"errors"
	"fmt"
	"slices"

	"actorjvm/engine/lang"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/flat"
)

// Maker steers the VM that makes a snapshot. That VM has one thread, and no compiler. The zero Maker is ready.
type Maker struct {
	// services are the threads that the library has started. They first run in a restored VM.
	services []heap.Root
	// trespasses are the library's attempts to learn what a snapshot must not hold. It may have caught the exceptions.
	trespasses []error
	properties heap.Root
}

// StandIns gives the bound properties values to boot with.
func StandIns(directory string) (properties []string) {
	for _, name := range boundProperties() {
		properties = append(properties, name+"="+directory)
	}
	return properties
}

// Natives gives the making VM's natives for a class, from its usual ones. The first that fits a method is used.
func (m *Maker) Natives(class string, usual []vm.Native) []vm.Native {
	switch class {
	case "java/lang/Thread":
		return append([]vm.Native{vm.Proc1("start0", m.noteService)}, usual...)
	case "jdk/internal/misc/CDS":
		// The library takes this instead of the clock for the salt of its collections.
		return append([]vm.Native{vm.Constant[int64]("getRandomSeedForDumping", 1)}, usual...)
	case "jdk/internal/misc/Unsafe":
		return slices.DeleteFunc(usual, func(n vm.Native) bool { return n.Name == "allocateMemory0" })
	case rehearsalClass:
		return []vm.Native{vm.Func2("getProperty", m.readProperty)}
	case "java/io/FileDescriptor", "java/io/FileInputStream", "java/io/FileOutputStream", "java/io/UnixFileSystem":
		return usual // for the standard streams and the class path
	}
	if hasPrefixAmong(class, "java/lang/", "java/security/", "java/util/concurrent/", "jdk/internal/") &&
		!hasPrefixAmong(class, "java/lang/Process", "jdk/internal/jimage/", "jdk/internal/platform/") {
		return usual
	}
	m.trespasses = append(m.trespasses, fmt.Errorf("the library has called a native method of %s", class))
	return nil
}

func (m *Maker) noteService(t *vm.Thread, thread heap.Ref) error {
	m.services = append(m.services, t.VM.Heap.NewRoot(thread))
	return nil
}

// Make boots the library on the VM's first thread, warms it up and saves it. No Java code may run afterwards.
func (m *Maker) Make(t *vm.Thread, library *lang.Library) (tables []byte, err error) {
	var bindings savedBindings
	if err = library.Boot(t); err == nil {
		err = m.warmUp(t)
	}
	if err == nil {
		bindings, err = blankBindings(t)
	}
	if err = errors.Join(append(m.trespasses, t.Describe(err))...); err != nil {
		return nil, err
	}
	var w flat.Writer
	if err := t.Save(&w); err != nil {
		return nil, err
	}
	flat.Put(&w, bindings)
	flat.Put(&w, m.services...)
	library.Save(&w)
	return w.Bytes(), nil
}
