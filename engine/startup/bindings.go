package startup

import (
	"math/rand/v2"
	"strings"

	"actorjvm/classloader"
	"actorjvm/engine/lang"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/flat"
)

// Run is the one run that a restored VM is for.
type Run struct {
	Library    *lang.Library
	Properties Properties
	// Repeatable leaves nothing to chance, for a run that is to be replayed.
	Repeatable bool
}

// savedBindings are the objects that a restored VM has to find again.
type savedBindings struct {
	main heap.Root
	// values are the strings of the bound properties, in their order. Whatever in the library has copied
	// such a property holds this very string.
	values [5]heap.Root
}

// Resume stands for booting, on the first thread of a VM that has been restored from r.
func (run Run) Resume(t *vm.Thread, r *flat.Reader) error {
	defer t.Release(t.Mark())
	if err := t.Bootstrap(); err != nil {
		return err
	}
	h, saved, services := t.VM.Heap, flat.Take[savedBindings](r)[0], flat.Take[heap.Root](r)
	t.Resume(h.Deref(saved.main))
	h.FreeRoot(saved.main)
	salt := int64(rand.Uint32())
	if run.Repeatable {
		salt = 1
	}
	setNumbers(t, numbers{salt: salt, reversed: salt&1 == 0, maxHeap: int64(h.Max()), threadCounter: int64(run.Library.ThreadCounter())})
	for i, name := range boundProperties() {
		value, err := t.NewString(run.Properties.Bound[name])
		if err != nil {
			return err
		}
		setContents(t, h.Deref(saved.values[i]), vm.Field[heap.Ref](t, value, "value"), vm.Field[int8](t, value, "coder"))
	}
	for _, step := range []func(*vm.Thread) error{run.addProperties, askHowStreamsAreOpen, run.setClassPath} {
		if err := step(t); err != nil {
			return err
		}
	}
	for _, thread := range services {
		if err := lang.Start(t, h.Deref(thread)); err != nil {
			return err
		}
		h.FreeRoot(thread)
	}
	return run.Library.Restore(t, r)
}

// blankBindings is the last thing that the making VM does to its heap.
func blankBindings(t *vm.Thread) (saved savedBindings, err error) {
	h := t.VM.Heap
	for i, name := range boundProperties() {
		value, err := getProperty(t, name)
		if err != nil {
			return saved, err
		}
		saved.values[i] = h.NewRoot(value)
	}
	for _, value := range saved.values {
		setContents(t, h.Deref(value), heap.Null, 0)
	}
	setNumbers(t, numbers{})
	vm.SetField(t, applicationLoader(t), "ucp", heap.Null)
	saved.main = h.NewRoot(t.Self)
	return saved, nil
}

func getProperty(t *vm.Thread, name string) (heap.Ref, error) {
	return build.CallStatic("java/lang/System", "getProperty", "(Ljava/lang/String;)Ljava/lang/String;", build.Ref(build.String(name)))(t)
}

func setContents(t *vm.Thread, text, bytes heap.Ref, coder int8) {
	vm.SetField(t, text, "value", bytes)
	vm.SetField(t, text, "coder", coder)
	vm.SetField[int32](t, text, "hash", 0)
}

// numbers are what the library keeps in static fields of its own.
type numbers struct {
	salt, maxHeap, threadCounter int64
	reversed                     bool
}

func setNumbers(t *vm.Thread, n numbers) {
	// These two vary only the order in which immutable sets and maps are iterated, not where their elements lie.
	setStatic(t, "java/util/ImmutableCollections", "SALT32L", n.salt)
	setStatic(t, "java/util/ImmutableCollections", "REVERSE", n.reversed)
	setStatic(t, "jdk/internal/misc/VM", "directMemory", n.maxHeap)
	setStatic(t, "java/lang/Thread$ThreadIdentifiers", "NEXT_TID_OFFSET", n.threadCounter)
}

// setStatic does nothing in a release without the class.
func setStatic[T vm.Value](t *vm.Thread, class, field string, value T) {
	if c := t.VM.Area.Boot.Loaded(class); c != nil {
		vm.Set(t, c.Mirror, c.FieldNamed(field).Offset, value)
	}
}

func static(t *vm.Thread, c *classloader.Class, field string) heap.Ref {
	return vm.Get[heap.Ref](t, c.Mirror, c.FieldNamed(field).Offset)
}

func applicationLoader(t *vm.Thread) heap.Ref {
	return static(t, t.VM.Area.Boot.Loaded("jdk/internal/loader/ClassLoaders"), "APP_LOADER")
}

func (run Run) addProperties(t *vm.Thread) error {
	const put = "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"
	for _, property := range run.Properties.Added {
		name, value, _ := strings.Cut(property, "=")
		for _, table := range []build.Maker{build.Static("java/lang/System", "props"), build.Static("jdk/internal/misc/VM", "savedProps")} {
			if _, err := build.Call("put", put, build.Ref(table), build.Ref(build.String(name)), build.Ref(build.String(value)))(t); err != nil {
				return err
			}
		}
	}
	return nil
}

func askHowStreamsAreOpen(t *vm.Thread) error {
	descriptors := t.VM.Area.Boot.Loaded("java/io/FileDescriptor")
	for fd, name := range []string{"in", "out", "err"} {
		appends, err := t.CallSpecial(descriptors, "getAppend", "(I)Z", uint64(fd))
		if err != nil {
			return err
		}
		vm.SetField(t, static(t, descriptors, name), "append", vm.As[bool](appends))
	}
	return nil
}

func (run Run) setClassPath(t *vm.Thread) error {
	path, err := build.New("jdk/internal/loader/URLClassPath", "(Ljava/lang/String;Z)V",
		build.Ref(build.String(run.Properties.Bound["java.class.path"])), build.Bits(false))(t)
	if err == nil {
		vm.SetField(t, applicationLoader(t), "ucp", path)
	}
	return err
}
