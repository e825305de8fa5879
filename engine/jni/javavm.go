package jni

import (
	"slices"

	"golang.org/x/sys/unix"

	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// The entries of JavaVM's table.
const (
	destroyJavaVM = 3 + iota
	attachCurrentThread
	detachCurrentThread
	getEnv
	attachAsDaemon
	invocationEntries
)

const oldestVersion = 0x1_0001

// versionsIn lists those of JNI that a release of the class library has, oldest first.
func versionsIn(feature int32) []int32 {
	all := []int32{oldestVersion, 0x1_0002, 0x1_0004, 0x1_0006, 0x1_0008, 9 << 16, 10 << 16, 19 << 16, 20 << 16, 21 << 16, 24 << 16}
	return slices.DeleteFunc(all, func(version int32) bool { return version>>16 > feature })
}

func (r *Runtime) supports(version int32) bool { return slices.Contains(r.versions, version) }

func getVersion(e *env, _ *arguments) (uint64, error) {
	return vm.Bits(slices.Max(e.runtime.versions)), nil
}

func getJavaVM(e *env, a *arguments) (uint64, error) {
	report(a.address(), int64(mem.Of(&e.runtime.javaVM)))
	return statusOf(nil)
}

// serveJavaVM may be called on any thread of the process.
func (r *Runtime) serveJavaVM(entry int, a *arguments) status {
	found, _ := r.byOSThread.Load(unix.Gettid())
	e, _ := found.(*env)
	switch entry {
	case getEnv:
		result, version := a.address(), a.int()
		if report(result, int64(0)); e == nil {
			return detached
		} else if !r.supports(version) {
			return badVersion
		}
		report(result, int64(mem.Of(e)))
	case attachCurrentThread, attachAsDaemon:
		result, options := a.address(), a.address()
		if e == nil {
			e = r.attach(optionsAt(options), entry == attachAsDaemon)
		}
		if report(result, int64(mem.Of(e))); e == nil {
			return failed
		}
	case detachCurrentThread:
		if e != nil && e.depth > 0 {
			return failed
		} else if e != nil {
			e.detach()
		}
	case destroyJavaVM:
		return failed // the launcher owns the VM
	}
	return ok
}

// attachOptions is JavaVMAttachArgs.
type attachOptions struct {
	_     int32 // the version
	name  mem.Addr
	group reference // a global one
}

func optionsAt(at mem.Addr) attachOptions {
	if at == 0 {
		return attachOptions{}
	}
	return *mem.At[attachOptions](at)
}

// attach spawns a Java thread whose code runs on the caller's thread, which C has made.
func (r *Runtime) attach(options attachOptions, daemon bool) *env {
	var t *vm.Thread
	lent := make(chan func())
	if r.machine.Spawn(daemon, func(spawned *vm.Thread) error {
		t = spawned
		t.Delegate(func(giveBack func()) { lent <- giveBack })
		return nil
	}) != nil {
		return nil
	}
	giveBack := <-lent
	if err := r.library.AttachThread(t, heap.Root(options.group.index()), text(options.name)); err != nil {
		t.Catch(err)
		giveBack()
		return nil
	}
	e := r.newEnv(t)
	e.openOther(0, 'V')
	e.depth = 0 // no Java code has called
	e.detach = func() {
		e.leaveC()
		var uncaught error
		if exception := e.pending(); exception != heap.Null {
			uncaught = t.ThrowObject(exception)
		}
		t.Detach(uncaught)
		e.forget()
		giveBack()
	}
	e.enterC()
	return e
}
