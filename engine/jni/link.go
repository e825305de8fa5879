package jni

import (
	"fmt"
	"strings"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/vm"
	"actorjvm/heap/mem"
)

// mangle spells a name as it stands in a C symbol.
func mangle(name string) string {
	var symbol strings.Builder
	for _, unit := range classfile.DecodeUTF16(name) {
		switch c := rune(unit); {
		case c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9':
			symbol.WriteRune(c)
		case c == '/':
			symbol.WriteByte('_')
		case strings.ContainsRune("_;[", c):
			fmt.Fprintf(&symbol, "_%d", 1+strings.IndexRune("_;[", c))
		default:
			fmt.Fprintf(&symbol, "_0%04x", unit)
		}
	}
	return symbol.String()
}

// link searches the libraries of a method's loader for its short name, and then for its long one.
func (r *Runtime) link(t *vm.Thread, m *classloader.Method) (*vm.Native, error) {
	short := "Java_" + mangle(m.Class.Name) + "_" + mangle(m.Name)
	for _, symbol := range [...]string{short, short + "__" + mangle(m.Descriptor[1:strings.IndexByte(m.Descriptor, ')')])} {
		name, err := t.NewString(symbol)
		if err != nil {
			return nil, err
		}
		finder := methodNamed(t.VM.Known.ClassLoader, "findNative")
		loader := vm.Bits(t.VM.Heap.Deref(m.Class.Loader.Object))
		args := []uint64{loader, vm.Bits(name)}
		if len(t.VM.Routine(finder).Params) > len(args) { // it checks native access too
			kept := t.Keep(name)
			javaName, err := t.NewString(m.Name)
			if err != nil {
				return nil, err
			}
			args = []uint64{vm.Bits(t.VM.Heap.Deref(m.Class.Loader.Object)), vm.Bits(m.Class.Mirror), vm.Bits(kept.Get()), vm.Bits(javaName)}
		}
		if function, err := t.Call(finder, args...); err != nil {
			return nil, err
		} else if function != 0 {
			return r.native(m, mem.Addr(function)), nil
		}
	}
	return nil, nil
}

// native calls a C function as a method.
func (r *Runtime) native(m *classloader.Method, function mem.Addr) *vm.Native {
	body := r.machine.Routine(m)
	if r.tryQuick {
		r.machine.RouteToC(body, r.routines.fromCode, function)
	}
	return vm.Foreign(func(t *vm.Thread, args []uint64) (uint64, error) {
		e := r.envOf(t)
		if err := e.makeRoomForCall(len(args)); err != nil {
			return 0, err
		}
		outer := e.activation
		e.openNative(t, body, function, args)
		return e.callC(&outer)
	})
}

// nativeMethod is a JNINativeMethod.
type nativeMethod struct{ name, descriptor, function mem.Addr }

func registerNatives(e *env, a *arguments) (uint64, error) {
	class, list, count := e.reflected(a), a.address(), a.int()
	for _, entry := range mem.Slice[nativeMethod](list, int(max(count, 0))) {
		m, err := class.LinkMethod(nil, nil, text(entry.name), text(entry.descriptor))
		switch {
		case err != nil || !m.Flags.Has(classfile.Native):
			return statusOf(vm.Throw("NoSuchMethodError", "%s has no native method %s%s", class, text(entry.name), text(entry.descriptor)))
		case entry.function == 0:
			e.VM.Routine(m).Bind(nil)
		default:
			e.VM.Routine(m).Bind(e.runtime.native(m, entry.function))
		}
	}
	return statusOf(nil)
}

func unregisterNatives(e *env, a *arguments) (uint64, error) {
	class := e.reflected(a)
	for i := range class.Methods {
		if m := &class.Methods[i]; m.Flags.Has(classfile.Native) {
			e.VM.Routine(m).Bind(nil)
		}
	}
	return statusOf(nil)
}
