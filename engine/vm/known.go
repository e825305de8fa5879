package vm

import (
	"actorjvm/classloader"
	"actorjvm/heap"
)

// Known is the classes and fields that the VM uses often.
type Known struct {
	String, Thread, Throwable, ClassLoader          *classloader.Class
	MethodHandle, MemberName, Finalizer             *classloader.Class
	BooleanArray, ByteArray, LongArray, ObjectArray *classloader.Class
	StringArray, ClassArray                         *classloader.Class
	Cloneable                                       *classloader.Class
	ClassDomain                                     heap.Offset
	ClassID, ClassModule                            heap.Offset
	StringValue, StringCoder                        heap.Offset
	ThreadSlot, ThreadInterrupted, ThreadBlocker    heap.Offset
	// ThreadStatus is in the object that ThreadFields gives. ThreadHolder is zero if that is the Thread.
	ThreadStatus, ThreadHolder heap.Offset
	ThreadScopedValues         heap.Offset
	Backtrace, TraceDepth      heap.Offset
	LoaderID                   heap.Offset
	Referent                   heap.Offset
	HandleForm, FormEntry      heap.Offset
	// MemberTarget holds a resolved MemberName's MethodID, or its field's offset.
	// A method named there has a Routine.
	MemberTarget heap.Offset

	prototypes prototypes
}

// Bootstrap loads the known classes. It runs no Java code.
func (t *Thread) Bootstrap() error {
	vm, k := t.VM, &t.VM.Known
	err := vm.Area.Bootstrap(t)
	load := func(name string) (c *classloader.Class) {
		if err == nil {
			c, err = vm.Area.Boot.Load(t, name)
		}
		return c
	}
	offset := func(c *classloader.Class, name string) heap.Offset {
		f := c.FieldNamed(name)
		if f != nil {
			return f.Offset
		}
		if err == nil {
			err = Throw("NoSuchFieldError", "%s.%s", c, name)
		}
		return 0
	}
	k.String, k.Thread, k.Throwable = load("java/lang/String"), load("java/lang/Thread"), load("java/lang/Throwable")
	k.ClassLoader, k.Finalizer = load("java/lang/ClassLoader"), load("java/lang/ref/Finalizer")
	k.MethodHandle, k.MemberName = load("java/lang/invoke/MethodHandle"), load("java/lang/invoke/MemberName")
	k.BooleanArray, k.ByteArray, k.LongArray = load("[Z"), load("[B"), load("[J")
	k.ObjectArray, k.StringArray, k.ClassArray = load("[Ljava/lang/Object;"), load("[Ljava/lang/String;"), load("[Ljava/lang/Class;")
	k.Cloneable, k.ClassDomain = load("java/lang/Cloneable"), offset(vm.Area.ClassClass, "protectionDomain")
	k.StringValue, k.StringCoder = offset(k.String, "value"), offset(k.String, "coder")
	k.ThreadSlot, k.ThreadInterrupted = offset(k.Thread, "eetop"), offset(k.Thread, "interrupted")
	k.ThreadBlocker = offset(k.Thread, "parkBlocker")
	fields := k.Thread
	if holder := vm.Release().ThreadHolder; holder != "" {
		k.ThreadHolder, fields = offset(k.Thread, holder), load("java/lang/Thread$FieldHolder")
	}
	k.ThreadStatus, k.ThreadScopedValues = offset(fields, "threadStatus"), offset(k.Thread, "vmScopedValues")
	k.Backtrace, k.TraceDepth = offset(k.Throwable, "backtrace"), offset(k.Throwable, "depth")
	k.LoaderID, k.MemberTarget = offset(k.ClassLoader, "vmLoader"), offset(k.MemberName, "vmTarget")
	k.HandleForm, k.FormEntry = offset(k.MethodHandle, "form"), offset(load("java/lang/invoke/LambdaForm"), "vmentry")
	if system := load("java/lang/System"); err == nil {
		vm.config.Classes.Guard.(*guard).watch(t.base, system)
	}
	reference := load("java/lang/ref/Reference")
	k.Referent = offset(reference, "referent")
	vm.Heap.SetReferenceFields(k.Referent, offset(reference, "next"), offset(reference, "discovered"))
	if soft := load("java/lang/ref/SoftReference"); err == nil {
		vm.Heap.SetSoftFields(offset(soft, "timestamp"), t.base.Field(soft.Mirror, offset(soft, "clock")))
		if reference.Layout.Refs[0] != k.Referent {
			return Throw("InternalError", "the referent is not the first field of %s", reference)
		}
	}
	return err
}
