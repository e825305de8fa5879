package report

import (
	"errors"
	"io"
	"strings"
	"testing"

	"actorjvm/classloader/classfile/classtest"
)

func FuzzLog(f *testing.F) {
	text, json := logged(f, "-Xlog:gc*,safepoint*::uptime,time,level,tags", 2)
	classtest.Fuzz(f, func(t *testing.T, log string) {
		s, err := Read("x", strings.NewReader(log))
		if err != nil {
			return
		}
		all := []*Summary{s}
		if err := errors.Join(WriteText(io.Discard, all), WriteJSON(io.Discard, all), WriteHTML(io.Discard, all)); err != nil || s.P50 < 0 || s.P50 > s.Max {
			t.Fatalf("%v: %+v", err, s)
		}
	}, text, json,
		"[0.5s][info][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 24M->3M(256M) 2.500ms\n",
		`[1200ms][safepoint] Safepoint "Cleanup", Time since last: 9 ns, Reaching safepoint: 20 ns, At safepoint: 30 ns, Total: 50 ns`+"\n")
}

func FuzzLimit(f *testing.F) {
	text, _ := logged(f, "-Xlog:gc*,safepoint*", 3)
	s := read(text)
	classtest.Fuzz(f, func(t *testing.T, text string) {
		if limit, err := ParseLimit(text); err == nil {
			if _, err := limit.Check(s); err != nil {
				t.Errorf("%q is accepted, and then: %v", text, err)
			}
		}
	}, "p99.9=10ms", "max=1s", "total=2s", "stopped=5%")
}
