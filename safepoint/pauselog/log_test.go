package pauselog

import (
	"bytes"
	"errors"
	"strings"
	"sync"
	"syscall"
	"testing"
)

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestRecordNeitherWaitsForTheDiskNorLosesPauses(t *testing.T) {
	var out bytes.Buffer
	diskReady := make(chan struct{})
	l, err := Open(configure(t, "-Xlog:gc+age=trace"), Options{Stdout: writerFunc(func(p []byte) (int, error) {
		<-diskReady
		return out.Write(p)
	})})
	must(t, err)
	var recorders sync.WaitGroup
	for range 4 {
		recorders.Go(func() {
			for range 1000 {
				p := youngPause()
				l.Record(p)
				clear(p.Collections[0].AgeBytes) // the collector reuses its table
			}
		})
	}
	recorders.Wait()
	close(diskReady)
	must(t, l.Close(Usage{}))
	l.Record(youngPause())
	must(t, l.Close(Usage{}))
	if got := strings.Count(out.String(), "- age   1:"); got != 4000 {
		t.Errorf("%d pauses were written, want 4000", got)
	}
}

func TestFullDiskIsReportedOnceAndMayRecover(t *testing.T) {
	var out, stderr bytes.Buffer
	room := []int{9, 0, 0, 1000} // for each write in turn
	l, err := Open(configure(t, "-Xlog:gc+start::none"), Options{Stderr: &stderr, Stdout: writerFunc(func(p []byte) (int, error) {
		n, _ := out.Write(p[:min(len(p), room[0])])
		if room = room[1:]; n < len(p) {
			return n, syscall.ENOSPC
		}
		return n, nil
	})})
	must(t, err)
	for range 4 {
		l.Record(fullPause())
	}
	if err := l.Close(Usage{}); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("Close returned %v, want ENOSPC", err)
	}
	expect(t, out.String(), "GC(1) Pau\nGC(1) Pause Full (System.gc())\n")
	expect(t, stderr.String(), "ajvm: the pause log may be incomplete: no space left on device\n")
}

func TestEnabledOnlyIfSomethingIsLogged(t *testing.T) {
	for option, want := range map[string]bool{
		"-Xlog:disable": false, "-Xlog:all=warning:stderr": false, "-Xlog:class+load": false, "-Xlog:gc": true,
	} {
		l, err := Open(configure(t, option), Options{})
		must(t, err)
		if l.Enabled() != want {
			t.Errorf("%s: Enabled() = %v", option, !want)
		}
		l.Record(youngPause())
		must(t, l.Close(Usage{}))
	}
}
