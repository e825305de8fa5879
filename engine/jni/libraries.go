package jni

import (
	"errors"

	"github.com/ebitengine/purego"

	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap/mem"
)

// Handle is an open library.
type Handle uintptr

// Open loads a shared object, and runs its constructors.
func Open(t *vm.Thread, path string) (library Handle, err error) {
	t.OnOSThread(func() { // the reason for a failure is kept by thread
		t.Outside(func() {
			var handle uintptr
			handle, err = purego.Dlopen(path, purego.RTLD_LAZY)
			library = Handle(handle)
		})
	})
	return library, err
}

// Find is the address of a symbol, or zero. It is no safepoint.
func (h Handle) Find(symbol string) mem.Addr {
	address, _ := purego.Dlsym(uintptr(h), symbol)
	return mem.Addr(address)
}

func (h Handle) close(t *vm.Thread) (err error) {
	t.OnOSThread(func() { t.Outside(func() { err = purego.Dlclose(uintptr(h)) }) })
	return err
}

// Start runs a library's JNI_OnLoad for the class that loads it, and returns the version that it wants.
// If that fails, the library is closed.
func (r *Runtime) Start(t *vm.Thread, library Handle, path string, class *classloader.Class) (int32, error) {
	version, err := r.runHook(t, library, "JNI_OnLoad", class)
	if err == nil && !r.supports(version) {
		err = vm.Throw("UnsatisfiedLinkError", "unsupported JNI version 0x%08X required by %s", uint32(version), path)
	}
	if err != nil {
		err = errors.Join(err, library.close(t))
	}
	return version, err
}

// Stop runs a library's JNI_OnUnload and closes it.
func (r *Runtime) Stop(t *vm.Thread, library Handle) error {
	_, err := r.runHook(t, library, "JNI_OnUnload", t.VM.Area.Object)
	return errors.Join(err, library.close(t))
}

func (r *Runtime) runHook(t *vm.Thread, library Handle, name string, class *classloader.Class) (version int32, err error) {
	hook := library.Find(name)
	if hook == 0 {
		return oldestVersion, nil
	}
	t.OnOSThread(func() {
		e := r.envOf(t)
		if err = e.makeRoomForCall(0); err != nil {
			return
		}
		outer := e.activation
		e.openOther(class.ID, 'I')
		e.out.begin(hook, uint64(mem.Of(&r.javaVM)))
		e.out.words[1] = 0
		var result uint64
		result, err = e.callC(&outer)
		version = int32(result)
	})
	return version, err
}
