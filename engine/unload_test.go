package engine

import (
	"runtime"
	"testing"
)

// leftByThrowaway runs the program, and gives the classes and the bytes of Go's heap that the VM then holds.
func leftByThrowaway(t testing.TB, options Options, args ...string) (classes, goHeap int) {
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
	classes = len(v.machine.Area.Classes())
	if err := v.Close(); err != nil {
		t.Fatal(err)
	}
	return classes, int(with.HeapAlloc)
}

func TestThrowawayLoadersAreForgotten(t *testing.T) {
	options := compile(t, "Throwaway.java")
	few, _ := leftByThrowaway(t, options, "500", "collect")
	if many, _ := leftByThrowaway(t, options, "2500", "collect"); many > few+50 {
		t.Errorf("2000 more loaders leave %d more classes", many-few)
	}
	if many, _ := leftByThrowaway(t, options, "2500"); many > few+3000 {
		t.Errorf("with no System.gc, %d classes are left", many)
	}
}

func BenchmarkThrowawayLoaders(b *testing.B) {
	options := compile(b, "Throwaway.java")
	for b.Loop() {
		_, few := leftByThrowaway(b, options, "1000", "collect")
		_, many := leftByThrowaway(b, options, "11000", "collect")
		b.ReportMetric(float64(many-few)/10000, "B-left/loader")
	}
}
