package jni

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
	"actorjvm/threads"
)

// Library is what JNI needs of the natives of the class library.
type Library interface {
	// LoaderOf is the record of a ClassLoader.
	LoaderOf(t *vm.Thread, object heap.Ref) *classloader.Loader
	// Define defines a class in a ClassLoader, if there is room for it.
	Define(t *vm.Thread, loader heap.Ref, d *classloader.Definition) (*classloader.Class, error)
	// AttachThread gives a spawned thread its java.lang.Thread, in a group or with zero in the main one.
	AttachThread(t *vm.Thread, group heap.Root, name string) error
}

// face is what a JNIEnv or a JavaVM pointer points to.
type face struct {
	table    *mem.Addr
	callback mem.Addr
	runtime  *Runtime
}

// Runtime is one VM's JNI. It is never freed, since C code may hold its JavaVM for good.
type Runtime struct {
	javaVM, envFace face

	machine   *vm.VM
	library   Library
	functions []entry
	versions  []int32
	// direct says that the memory is the host's, and tryQuick that quick code is used too.
	direct, tryQuick bool
	barrier          threads.Barrier
	routines         quickRoutines
	libC             libC
	buffers          atomic.Pointer[directBuffers]

	byOSThread sync.Map // from a thread id to *env
	// publish lets the assembly answer GetEnv for the calling thread, without falling back on askGoForEnv.
	publish     func(*env)
	askGoForEnv mem.Addr
}

// New starts linking the VM's native methods to native libraries.
func New(t *vm.Thread, library Library) *Runtime {
	r := &Runtime{machine: t.VM, library: library, functions: functions(), libC: findLibC(), direct: t.Memory.Direct()}
	r.versions = versionsIn(int32(t.VM.Release().Feature))
	table := make([]mem.Addr, len(r.functions)+invocationEntries)
	for i := range table {
		table[i] = entryPoint(i)
	}
	if r.tryQuick = canBeQuick && r.direct; r.tryQuick {
		r.useQuickEntries(table)
		go r.barrier.Prepare()
	}
	r.askGoForEnv = table[len(r.functions)+getEnv]
	r.publish = useKeys(table[len(r.functions):])
	callback := callbackAddress(receive)
	r.envFace, r.javaVM = face{&table[0], callback, r}, face{&table[len(r.functions)], callback, r}
	time.AfterFunc(threads.Forever, func() { runtime.KeepAlive(r) })
	t.VM.SetForeignLinker(r.link)
	return r
}

// receive serves every call from C.
func receive(in *incoming) {
	self, entry := in.address(), in.entry()
	r := mem.At[face](self).runtime
	if entry >= len(r.functions) {
		in.result = r.serveJavaVM(entry-len(r.functions), &in.arguments).bits()
		return
	}
	e := mem.At[env](self)
	served := e.served
	e.served, e.cramped = false, e.stackEnd.holds(mem.Of(in))
	e.callbacks++
	if e.leaveC(); !served {
		var err error
		e.MakeRoom(1)
		mark := e.Mark()
		if in.result, err = r.functions[entry].serve(e, &in.arguments); err != nil {
			e.setPending(e.Catch(err))
			e.Release(mark)
		}
	}
	e.enterC()
	e.callbacks--
}

// HasCFrames implements threads.ForeignEnv.
func (e *env) HasCFrames() bool { return e.callbacks > 0 }

// envOf finds or makes the JNIEnv of a thread that is on its own operating-system thread.
func (r *Runtime) envOf(t *vm.Thread) *env {
	if e, found := t.ForeignEnv().(*env); found {
		return e
	}
	return r.newEnv(t)
}

func (r *Runtime) newEnv(t *vm.Thread) *env {
	e := &env{face: r.envFace, Thread: t, handles: t.Handles(), claim: t.Claim()}
	e.context, e.base = mem.Of(&t.Context), t.VM.Heap.Base
	e.stackEnd = r.libC.stacks.endOfOwnStack(&e.out)
	if t.SetForeignEnv(e, &r.barrier); r.tryQuick {
		t.UseGate(e)
	}
	r.byOSThread.Store(unix.Gettid(), e)
	r.publish(e)
	return e
}

// forget makes GetEnv answer that the calling thread is detached.
func (e *env) forget() {
	e.runtime.publish(nil)
	e.runtime.byOSThread.Delete(unix.Gettid())
}
