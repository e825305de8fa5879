package report

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"
)

// BenchmarkGigabyte summarises a file of 1 GB and writes its page. It reports the process's peak memory meanwhile.
func BenchmarkGigabyte(b *testing.B) {
	for _, form := range []string{"gc", "gc*,safepoint*", "json"} {
		b.Run(form, func(b *testing.B) {
			file := gigabyte(b, form)
			debug.FreeOSMemory()
			const resetPeak = "5"
			if err := os.WriteFile("/proc/self/clear_refs", []byte(resetPeak), 0); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				must(file.Seek(0, io.SeekStart))
				s := must(Read("", file))
				if err := WriteHTML(io.Discard, []*Summary{s}); err != nil || s.Count < 500_000 {
					b.Fatalf("%d pauses: %v", s.Count, err)
				}
			}
			_, peak, _ := strings.Cut(string(must(os.ReadFile("/proc/self/status"))), "VmHWM:")
			b.ReportMetric(must(strconv.ParseFloat(strings.Fields(peak)[0], 64))/1024, "peak-MiB")
		})
	}
}

// gigabyte repeats a run that has more different lengths than are kept exactly.
func gigabyte(b *testing.B, form string) *os.File {
	run, json := logged(b, "-Xlog:"+strings.Replace(form, "json", "disable", 1), mostExact*5/4)
	if form == "json" {
		run = json
	}
	file := must(os.Create(filepath.Join(b.TempDir(), "log")))
	b.Cleanup(func() {
		if err := errors.Join(file.Close(), os.Remove(file.Name())); err != nil {
			b.Error(err)
		}
	})
	for left := 1 << 30; left > 0; {
		left -= must(file.WriteString(run[:min(left, len(run))]))
	}
	b.SetBytes(1 << 30)
	return file
}
