package engine

import (
	"runtime"
	"testing"
)

// holdings are what a VM holds: its classes, the highest ids of those and of their methods, and bytes of Go's heap.
type holdings struct{ classes, classID, methodID, goHeap int }

func leftByThrowaway(t testing.TB, options Options, args ...string) (left holdings) {
	t.Helper()
	options.MaxHeap, options.InitialHeap = 1<<30, 1<<30 // so that the heap itself asks for no full collection
	options.Compiler.Foreground = true                  // a compilation under way would put off the forgetting
	v, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	if status, err := v.Run(t.Context(), Program{MainClass: "Throwaway", Args: args}); status != 0 || err != nil {
		t.Fatal(status, err)
	}
	var with runtime.MemStats
	runtime.GC()
	runtime.GC() // the first leaves what pools hold
	runtime.ReadMemStats(&with)
	for _, c := range v.machine.Area.Classes() {
		left.classes, left.classID = left.classes+1, max(left.classID, int(c.ID))
		for _, m := range c.Methods {
			left.methodID = max(left.methodID, int(m.ID))
		}
	}
	left.goHeap = int(with.HeapAlloc)
	if err := v.Close(); err != nil {
		t.Fatal(err)
	}
	return left
}

func TestThrowawayLoadersAreForgotten(t *testing.T) {
	options := compile(t, "Throwaway.java")
	few := leftByThrowaway(t, options, "500", "collect")
	if many := leftByThrowaway(t, options, "2500", "collect"); many.classes > few.classes+50 {
		t.Errorf("2000 more loaders leave %d more classes", many.classes-few.classes)
	}
	// Each loader has two classes and five methods.
	many := leftByThrowaway(t, options, "6000")
	if many.classes > few.classes+3000 || many.classID > few.classID+5000 || many.methodID > few.methodID+15000 {
		t.Errorf("with no System.gc, 6000 loaders leave %+v, and 500 %+v", many, few)
	}
}

func BenchmarkThrowawayLoaders(b *testing.B) {
	options := compile(b, "Throwaway.java")
	for b.Loop() {
		few, many := leftByThrowaway(b, options, "10000", "collect"), leftByThrowaway(b, options, "50000", "collect")
		b.ReportMetric(float64(many.goHeap-few.goHeap)/40000, "B-left/loader")
	}
}
