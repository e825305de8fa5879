package engine

import (
	"runtime"
	"testing"
)

func TestThrowawayLoadersLeaveMemoryFlat(t *testing.T) {
	options := compile(t, "Throwaway.java")
	options.MaxHeap, options.InitialHeap = 1<<30, 1<<30 // so that the heap itself asks for no full collection
	options.Compiler.Foreground = true                  // a compilation under way would put off the forgetting
	left := func(args ...string) (classes, goHeap int) {
		v, err := New(options)
		if err != nil {
			t.Fatal(err)
		}
		if status, err := v.Run(t.Context(), Program{MainClass: "Throwaway", Args: args}); status != 0 || err != nil {
			t.Fatal(status, err)
		}
		var with runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&with)
		classes = len(v.machine.Area.Classes())
		if err := v.Close(); err != nil {
			t.Fatal(err)
		}
		return classes, int(with.HeapAlloc)
	}

	fewClasses, fewBytes := left("500", "collect")
	manyClasses, manyBytes := left("2500", "collect")
	if each := (manyBytes - fewBytes) / 2000; manyClasses > fewClasses+50 || each > 1500 {
		t.Errorf("2000 more loaders leave %d more classes, and %d bytes each", manyClasses-fewClasses, each)
	}
	if classes, _ := left("2500"); classes > fewClasses+3000 {
		t.Errorf("with no System.gc, %d classes are left", classes)
	}
}
