package lang

import (
	"os"
	"path/filepath"
	"strings"

	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// The JDK's own libraries count as built in, since their natives are written in Go. No other can be loaded.

const libraryPrefix, librarySuffix = "lib", ".so"

func (l *Library) nativeLibrariesNatives() []vm.Native {
	return []vm.Native{
		vm.Func1("findBuiltinLib", l.findBuiltinLibrary),
		vm.Func5("load", loadLibrary),
		vm.Func4("load", func(t *vm.Thread, library, name heap.Ref, builtIn, mustLoad bool) (bool, error) {
			return loadLibrary(t, library, name, builtIn, true, mustLoad)
		}),
		vm.Nothing("unload"), // loading took nothing
		// A built-in library has no symbols to give addresses for.
		vm.Func2("findEntry0", func(*vm.Thread, heap.Ref, heap.Ref) (int64, error) { return 0, nil }),
	}
}

func mapLibraryName(t *vm.Thread, name heap.Ref) (heap.Ref, error) {
	if name == heap.Null {
		return heap.Null, vm.NullPointer()
	}
	return t.NewString(libraryPrefix + t.Symbol(name) + librarySuffix)
}

func (l *Library) findBuiltinLibrary(t *vm.Thread, fileName heap.Ref) (heap.Ref, error) {
	file := t.Text(fileName)
	name, isLibrary := strings.CutSuffix(file, librarySuffix)
	if _, err := os.Stat(filepath.Join(l.config.JavaHome, "lib", file)); err == nil && isLibrary {
		return t.NewString(strings.TrimPrefix(name, libraryPrefix))
	}
	return heap.Null, nil
}

func loadLibrary(t *vm.Thread, library, name heap.Ref, builtIn, _, mustLoad bool) (bool, error) {
	const jni18 = int32(0x00010008)
	if builtIn {
		vm.SetField(t, library, "jniVersion", jni18)
		vm.SetField(t, library, "handle", int64(1))
	} else if mustLoad {
		return false, vm.Throw("UnsatisfiedLinkError", "%s: ajvm cannot load native libraries", t.Text(name))
	}
	return builtIn, nil
}
