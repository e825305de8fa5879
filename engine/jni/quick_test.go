//go:build amd64 && !race

package jni

import (
	"encoding/binary"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"actorjvm/heap/mem"
	"actorjvm/jmm"
)

func addressOf(function any) uintptr { return reflect.ValueOf(function).Pointer() }

// callees finds the calls and jumps from a function to the start of another. It takes any five bytes
// that look like one for one, which errs on the safe side.
func callees(entry uintptr) (found []*runtime.Func) {
	const call, jump, size = 0xe8, 0xe9, 5
	for pc := entry; runtime.FuncForPC(pc) != nil && runtime.FuncForPC(pc).Entry() == entry; pc++ {
		code := mem.Slice[byte](mem.Addr(pc), size)
		target := pc + size + uintptr(int32(binary.LittleEndian.Uint32(code[1:])))
		if f := runtime.FuncForPC(target); (code[0] == call || code[0] == jump) && f != nil && f.Entry() == target {
			found = append(found, f)
		}
	}
	return found
}

// isHarmless is true of the parts of the runtime that work anywhere, or that only report a fault.
func isHarmless(name string) bool {
	for _, prefix := range []string{"memmove", "memclrNoHeapPointers", "morestack", "panic", "goPanic"} {
		if strings.HasPrefix(name, "runtime."+prefix) {
			return true
		}
	}
	return false
}

// runtimeCalls lists a chain of calls from the roots to each other part of Go's runtime that they can reach.
// It does not follow function values, which is what hides the work of inGo and neverQuick.
func runtimeCalls(roots ...any) (chains []string) {
	reached := map[uintptr]bool{}
	var visit func(f *runtime.Func, chain string)
	visit = func(f *runtime.Func, chain string) {
		if reached[f.Entry()] || isHarmless(f.Name()) {
			return
		}
		reached[f.Entry()], chain = true, chain+" > "+f.Name()
		if strings.HasPrefix(f.Name(), "runtime.") || strings.HasPrefix(f.Name(), "gcWriteBarrier") {
			chains = append(chains, chain)
			return
		}
		for _, callee := range callees(f.Entry()) {
			visit(callee, chain)
		}
	}
	for _, root := range roots {
		visit(runtime.FuncForPC(addressOf(root)), "")
	}
	return chains
}

func TestQuickCodeLeavesTheRuntimeAlone(t *testing.T) {
	roots := []any{serveQuickly, callQuickly, jmm.Host.Load, jmm.Host.Store, jmm.Host.ReadBytes, jmm.Host.WriteBytes}
	for _, f := range functions() {
		if f.quick {
			roots = append(roots, f.serve)
		}
	}
	for _, chain := range runtimeCalls(roots...) {
		t.Error(chain)
	}
}

func TestRuntimeCallsAreFound(t *testing.T) {
	for want, function := range map[string]any{
		"gcWriteBarrier":    func(to **int, from *int) { *to = from },
		"runtime.growslice": func(list []int) []int { return append(list, 1) },
		"runtime.cgocall":   (*env).callC,
	} {
		if chains := runtimeCalls(function); !strings.Contains(strings.Join(chains, "\n"), want) {
			t.Errorf("%s is not among %q", want, chains)
		}
	}
}

func TestTableHasTheSpecificationsPlaces(t *testing.T) {
	table := functions()
	for place, want := range map[int]function{
		23: deleteLocalRef, getIntField - 5: getField, getDoubleField: getField, 171: getArrayLength,
		222: getArrayCritical, 228: exceptionCheck, len(table) - 1: getStringUTFLength,
	} {
		if addressOf(table[place].serve) != addressOf(want) {
			t.Errorf("place %d has %s", place, runtime.FuncForPC(addressOf(table[place].serve)).Name())
		}
	}
}
