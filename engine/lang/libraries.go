package lang

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"actorjvm/engine/jni"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

const (
	libraryPrefix, librarySuffix = "lib", ".so"
	// builtInHandle is that of the JDK's own libraries, whose natives are written in Go.
	builtInHandle = 1
)

// foreign is the VM's JNI, which costs nothing until a library is loaded.
type foreign struct {
	start    sync.Once
	runtime  atomic.Pointer[jni.Runtime]
	nameless atomic.Int32
}

func (l *Library) jni(t *vm.Thread) *jni.Runtime {
	l.foreign.start.Do(func() { l.foreign.runtime.Store(jni.New(t, l)) })
	return l.foreign.runtime.Load()
}

// flushForeign is the last thing before the program ends.
func (l *Library) flushForeign(t *vm.Thread) {
	if l.foreign.runtime.Load() != nil {
		jni.FlushStreams(t)
	}
}

func (l *Library) nativeLibrariesNatives() []vm.Native {
	return []vm.Native{
		vm.Func1("findBuiltinLib", l.findBuiltinLibrary),
		vm.Func5("load", l.loadLibrary),
		vm.Func4("load", func(t *vm.Thread, library, name heap.Ref, builtIn, mustLoad bool) (bool, error) {
			return l.loadLibrary(t, library, name, builtIn, true, mustLoad)
		}),
		vm.Proc3("unload", l.unloadLibrary),
		vm.Proc4("unload", func(t *vm.Thread, name heap.Ref, builtIn, isJNI bool, handle int64) error {
			return l.unloadLibrary(t, name, builtIn || !isJNI, handle)
		}),
		vm.Func2("findEntry0", func(t *vm.Thread, library, name heap.Ref) (int64, error) {
			return findEntry(t, vm.Field[int64](t, library, "handle"), name)
		}),
	}
}

func mapLibraryName(t *vm.Thread, name heap.Ref) (heap.Ref, error) {
	const longestName = 240
	if name == heap.Null {
		return heap.Null, vm.NullPointer()
	} else if t.StringLength(name) > longestName {
		return heap.Null, vm.Throw("IllegalArgumentException", "name too long")
	}
	return t.NewString(libraryPrefix + t.Symbol(name) + librarySuffix)
}

// findBuiltinLibrary claims the JDK's own libraries. It is given only a file's last name, which a program's
// library may share, so it takes the whole path from its caller, loadLibrary(Class, File).
func (l *Library) findBuiltinLibrary(t *vm.Thread, fileName heap.Ref) (heap.Ref, error) {
	const callerDepth, fileParameter = 1, 2
	file, wanted := t.Text(fileName), t.Text(vm.Field[heap.Ref](t, t.Argument(callerDepth, fileParameter), "path"))
	name, isLibrary := strings.CutSuffix(file, librarySuffix)
	if isLibrary && sameFile(wanted, filepath.Join(l.config.JavaHome, "lib", file)) {
		return t.NewString(strings.TrimPrefix(name, libraryPrefix))
	}
	return heap.Null, nil
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func (l *Library) loadLibrary(t *vm.Thread, object, name heap.Ref, builtIn, isJNI, mustLoad bool) (bool, error) {
	library, path := t.Keep(object), t.Text(name)
	handle, version := jni.Handle(builtInHandle), int32(0x1_0008)
	if !builtIn {
		var refusal, err error
		if handle, refusal, err = l.jni(t).Open(t, path); refusal != nil && mustLoad {
			return false, vm.Throw("UnsatisfiedLinkError", "%s: %v", path, refusal)
		} else if refusal != nil || err != nil {
			return false, err
		}
	}
	if !builtIn && isJNI {
		var err error
		user := t.VM.Reflected(vm.Field[heap.Ref](t, library.Get(), "fromClass"))
		if version, err = l.jni(t).Start(t, handle, path, user); err != nil {
			return false, err
		}
	}
	vm.SetField(t, library.Get(), "jniVersion", version)
	vm.SetField(t, library.Get(), "handle", int64(handle))
	return true, nil
}

func (l *Library) unloadLibrary(t *vm.Thread, _ heap.Ref, builtIn bool, handle int64) error {
	if builtIn {
		return nil
	}
	return l.jni(t).Stop(t, jni.Handle(handle))
}

func findEntry(t *vm.Thread, handle int64, name heap.Ref) (int64, error) {
	if handle == builtInHandle {
		return 0, nil
	}
	return int64(jni.Handle(handle).Find(t.Text(name))), nil
}

// AttachThread implements jni.Library.
func (l *Library) AttachThread(t *vm.Thread, group heap.Root, name string) error {
	if name == "" {
		name = fmt.Sprint("Thread-", l.foreign.nameless.Add(1)-1)
	}
	return attach(t, cmp.Or(group, l.mainGroup), name)
}
