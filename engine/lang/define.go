package lang

import (
	"actorjvm/classloader"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
)

func classBytes(t *vm.Thread, array heap.Ref, offset, length int32) ([]byte, error) {
	switch {
	case array == heap.Null:
		return nil, vm.NullPointer()
	case offset|length < 0 || length > t.Length(array)-offset:
		return nil, vm.Throw("ArrayIndexOutOfBoundsException", "Array region %d..%d out of bounds for length %d",
			offset, int64(offset)+int64(length), t.Length(array))
	}
	data := make([]byte, length)
	t.Memory.ReadBytes(data, t.Element(array, offset))
	return data, nil
}

func (l *Library) define(t *vm.Thread, loader, name, domain, classData heap.Ref, d classloader.Definition) (*classloader.Class, error) {
	h := t.VM.Heap
	d.Name, d.ProtectionDomain, d.ClassData = internalName(t, name), h.NewRoot(domain), h.NewRoot(classData)
	defer h.FreeRoot(d.ProtectionDomain)
	defer h.FreeRoot(d.ClassData)
	return l.Define(t, loader, &d)
}

// Define implements jni.Library. Every class that the program brings comes this way.
func (l *Library) Define(t *vm.Thread, loader heap.Ref, d *classloader.Definition) (*classloader.Class, error) {
	definer := l.LoaderOf(t, loader)
	if err := t.MakeRoomForClass(len(d.Data)); err != nil {
		return nil, err
	}
	class, err := definer.Define(t, d)
	if t.VM.Area.WantsCollection() {
		t.CollectClasses()
	}
	return class, err
}

func (l *Library) defineFromArray(t *vm.Thread, loader, name, array heap.Ref, offset, length int32, domain, source heap.Ref) (heap.Ref, error) {
	data, err := classBytes(t, array, offset, length)
	if err != nil {
		return heap.Null, err
	}
	return build.MirrorOf(l.define(t, loader, name, domain, heap.Null, classloader.Definition{Data: data, Source: t.Text(source)}))
}

func (l *Library) defineUnchecked(t *vm.Thread, _, name, array heap.Ref, offset, length int32, loader, domain heap.Ref) (heap.Ref, error) {
	return l.defineFromArray(t, loader, name, array, offset, length, domain, heap.Null)
}

func (l *Library) defineFromBuffer(t *vm.Thread, loader, name, buffer heap.Ref, offset, length int32, domain, source heap.Ref) (heap.Ref, error) {
	data := make([]byte, length)
	t.Memory.ReadBytes(data, jmm.Location{Offset: heap.Offset(vm.Field[int64](t, buffer, "address") + int64(offset)), Kind: 'B'})
	return build.MirrorOf(l.define(t, loader, name, domain, heap.Null, classloader.Definition{Data: data, Source: t.Text(source)}))
}

// The flags of defineForLookup.
const (
	nestmate      = 0x1
	hidden        = 0x2
	strong        = 0x4
	vmAnnotations = 0x8
)

func (l *Library) defineForLookup(t *vm.Thread, loader, lookup, name, array heap.Ref, offset, length int32,
	domain heap.Ref, initialize bool, flags int32, classData heap.Ref,
) (heap.Ref, error) {
	data, err := classBytes(t, array, offset, length)
	if err != nil {
		return heap.Null, err
	}
	keptLoader, keptName, keptDomain, keptData := t.Keep(loader), t.Keep(name), t.Keep(domain), t.Keep(classData)
	d := classloader.Definition{Data: data, Hidden: flags&hidden != 0, Privileged: flags&vmAnnotations != 0}
	d.Weak = d.Hidden && flags&strong == 0
	if flags&nestmate != 0 {
		if d.NestHost, err = t.VM.Reflected(lookup).NestHost(t); err != nil {
			return heap.Null, err
		}
	}
	class, err := l.define(t, keptLoader.Get(), keptName.Get(), keptDomain.Get(), keptData.Get(), d)
	switch {
	case err != nil:
	case initialize:
		err = class.Initialize(t)
	default:
		err = class.Link(t)
	}
	return build.MirrorOf(class, err)
}
