package jni

import (
	"cmp"

	"github.com/ebitengine/purego"

	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap/mem"
)

// Handle is an open library.
type Handle uintptr

// Find is the address of a symbol, or zero. It is no safepoint.
func (h Handle) Find(symbol string) mem.Addr {
	address, _ := purego.Dlsym(uintptr(h), symbol)
	return mem.Addr(address)
}

// runLibraryCode makes a call into C that is no method's, on behalf of a class. It gives the jint that is left in e.out.
// Constructors and destructors need that as much as the hooks do, since they too can get a JNIEnv.
func (r *Runtime) runLibraryCode(t *vm.Thread, class *classloader.Class, call func(e *env)) (result uint64, err error) {
	t.OnOSThread(func() {
		e := r.envOf(t)
		if err = e.makeRoomForCall(0); err != nil {
			return
		}
		outer := e.activation
		e.openOther(class.ID, 'I')
		e.enterC()
		call(e)
		result, err = e.returnFromC(&outer)
	})
	return result, err
}

// Open loads a shared object, and runs its constructors. refusal is why the system would not, and err is a Java exception.
func (r *Runtime) Open(t *vm.Thread, path string) (library Handle, refusal, err error) {
	_, err = r.runLibraryCode(t, t.VM.Area.Object, func(*env) {
		var handle uintptr
		handle, refusal = purego.Dlopen(path, purego.RTLD_LAZY)
		library = Handle(handle)
	})
	return library, refusal, err
}

func (r *Runtime) close(t *vm.Thread, library Handle) error {
	var refusal error
	_, err := r.runLibraryCode(t, t.VM.Area.Object, func(*env) { refusal = purego.Dlclose(uintptr(library)) })
	return cmp.Or(err, refusal)
}

// Start runs a library's JNI_OnLoad for the class that loads it, and returns the version that it wants.
// If that fails, the library is closed.
func (r *Runtime) Start(t *vm.Thread, library Handle, path string, class *classloader.Class) (int32, error) {
	version, err := r.runHook(t, library, "JNI_OnLoad", class)
	if err == nil && !r.supports(version) {
		err = vm.Throw("UnsatisfiedLinkError", "unsupported JNI version 0x%08X required by %s", uint32(version), path)
	}
	if err != nil {
		err = r.closeAfter(t, library, err)
	}
	return version, err
}

// Stop runs a library's JNI_OnUnload and closes it.
func (r *Runtime) Stop(t *vm.Thread, library Handle) error {
	if _, err := r.runHook(t, library, "JNI_OnUnload", t.VM.Area.Object); err != nil {
		return r.closeAfter(t, library, err)
	}
	return r.close(t, library)
}

// closeAfter keeps a failure safe from the library's destructors, and returns it.
func (r *Runtime) closeAfter(t *vm.Thread, library Handle, failure error) error {
	exception := t.Keep(t.Catch(failure))
	if err := r.close(t, library); err != nil {
		t.Catch(err)
	}
	return t.ThrowObject(exception.Get())
}

func (r *Runtime) runHook(t *vm.Thread, library Handle, name string, class *classloader.Class) (int32, error) {
	hook := library.Find(name)
	if hook == 0 {
		return oldestVersion, nil
	}
	version, err := r.runLibraryCode(t, class, func(e *env) {
		e.out.begin(hook, uint64(mem.Of(&r.javaVM)))
		e.out.words[1] = 0
		e.out.call()
	})
	return int32(version), err
}
