package vm

import (
	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
)

// maxNesting keeps Go's own stack, whose overflow is fatal, far from its limit.
const maxNesting = 20000

// Call runs exactly this method, whose class must be linked. It takes one value for each argument,
// the receiver first. The error is ErrThrown.
func (t *Thread) Call(m *classloader.Method, args ...uint64) (uint64, error) {
	t.push(t.VM.fromGo)
	f, err := t.pushCallee(&t.VM.Routine(m).Body)
	if err == nil && t.nesting >= maxNesting {
		t.pop()
		err = errStackOverflow
	}
	if err != nil {
		t.pop()
		t.raise(err)
		return 0, ErrThrown
	}
	for i, arg := range args {
		*f.reg(rc.Reg(i)) = arg
	}
	t.nesting++
	result, err := t.run()
	t.nesting--
	return result, err
}

func lookUp(class *classloader.Class, name, descriptor string) (*classloader.Method, error) {
	return class.LinkMethod(nil, nil, name, descriptor)
}

// CallSpecial runs the method that a name and a descriptor mean in a linked class.
func (t *Thread) CallSpecial(class *classloader.Class, name, descriptor string, args ...uint64) (uint64, error) {
	m, err := lookUp(class, name, descriptor)
	if err != nil {
		return 0, err
	}
	return t.Call(m, args...)
}

// CallVirtual runs a method of the first argument, which is not null.
func (t *Thread) CallVirtual(name, descriptor string, args ...uint64) (uint64, error) {
	return t.CallSpecial(t.ClassOf(heap.Ref(args[0])), name, descriptor, args...)
}

// CallStatic loads and initialises a boot class and runs a static method of it.
// The references among the arguments are kept right meanwhile.
func (t *Thread) CallStatic(class, name, descriptor string, args ...uint64) (uint64, error) {
	c, err := t.initializedKeeping(class, descriptor, args, nil)
	if err != nil {
		return 0, err
	}
	return t.CallSpecial(c, name, descriptor, args...)
}

// Construct makes an instance of a boot class. The references among the arguments are kept right meanwhile.
func (t *Thread) Construct(class, descriptor string, args ...uint64) (heap.Ref, error) {
	mark := t.Mark()
	object := t.Keep(heap.Null)
	c, err := t.initializedKeeping(class, descriptor, args, &object)
	if err == nil {
		_, err = t.CallSpecial(c, "<init>", descriptor, append([]uint64{Bits(object.Get())}, args...)...)
	}
	made := object.Get()
	t.Release(mark)
	return made, err
}

// initializedKeeping is BootClass that updates args, and allocates an instance too if asked.
func (t *Thread) initializedKeeping(class, descriptor string, args []uint64, instance *Handle) (*classloader.Class, error) {
	params, _ := classfile.Shape(descriptor)
	mark := t.Mark()
	for i, arg := range args {
		if params[i] != 'L' {
			arg = 0
		}
		t.Keep(heap.Ref(arg))
	}
	c, err := t.BootClass(class)
	if err == nil && instance != nil {
		var object heap.Ref
		object, err = t.New(c)
		instance.Set(object)
	}
	for i := range args {
		if params[i] == 'L' {
			args[i] = uint64(t.handles[int(mark)+i])
		}
	}
	t.Release(mark)
	return c, err
}

// BootClass loads and initialises a class of the boot loader.
func (t *Thread) BootClass(name string) (*classloader.Class, error) {
	c, err := t.VM.Area.Boot.Load(t, name)
	if err == nil {
		err = c.Initialize(t)
	}
	return c, err
}
