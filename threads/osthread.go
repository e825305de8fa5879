package threads

import (
	"runtime"
	"runtime/debug"
)

// A coroutine runs on whichever operating-system thread resumes it, and cannot yield with C frames
// on its stack. So a thread that calls C delegates its work to a goroutine that is locked to one,
// and the coroutine only yields on that goroutine's behalf.
type osThread struct {
	jobs      chan func()
	delegated bool
	env       ForeignEnv
	excursion
}

// ForeignEnv is what C knows a thread by.
type ForeignEnv interface {
	// HasCFrames reports whether the thread's stack has C code on it, which cannot be unwound.
	HasCFrames() bool
	// End is the last thing that the thread's own operating-system thread does.
	End()
}

// Delegate lets the goroutine that start tells act as this thread, until that calls giveBack.
// If the thread is killed meanwhile, that goroutine blocks for good, unless it is OnOSThread's and can be unwound.
func (t *Thread) Delegate(start func(giveBack func())) {
	yield, wantsYield, resumed := t.yield, make(chan bool), make(chan bool)
	t.os.delegated, t.yield = true, func(struct{}) bool {
		wantsYield <- true
		return <-resumed
	}
	start(func() { wantsYield <- false })
	for <-wantsYield {
		if !yield(struct{}{}) {
			if t.os.jobs != nil && (t.os.env == nil || !t.os.env.HasCFrames()) {
				resumed <- false
				<-wantsYield
			}
			panic(killed{})
		}
		resumed <- true
	}
	t.os.delegated, t.yield = false, yield
}

// IsOnOSThread reports whether the thread may call C.
func (t *Thread) IsOnOSThread() bool { return t.os.delegated }

// OnOSThread runs work on an operating-system thread that is this thread's alone, and always the same.
func (t *Thread) OnOSThread(work func()) {
	if t.os.delegated {
		work()
		return
	}
	if t.os.jobs == nil {
		t.os.jobs = make(chan func())
		go t.runOSThread()
	}
	t.Delegate(func(giveBack func()) {
		t.os.jobs <- func() {
			if t.survives(work) {
				giveBack()
			}
		}
	})
}

// survives runs work until that ends or is unwound, and reports a bug in it as a crash.
func (t *Thread) survives(work func()) (survived bool) {
	defer func() {
		reason := recover()
		if _, wasKilled := reason.(killed); reason != nil && !wasKilled {
			t.services.System.Crash(reason, debug.Stack())
		} else {
			survived = true
		}
	}()
	work()
	return
}

// ForeignEnv is nil until it is set.
func (t *Thread) ForeignEnv() ForeignEnv { return t.os.env }

// SetForeignEnv must be called on the operating-system thread.
func (t *Thread) SetForeignEnv(env ForeignEnv, barrier *Barrier) {
	t.os.env = env
	t.os.barrier.Store(barrier)
}

func (t *Thread) runOSThread() {
	runtime.LockOSThread() // it ends with the goroutine
	for job := range t.os.jobs {
		job()
	}
	if t.os.env != nil {
		t.os.env.End()
	}
}

func (t *Thread) endOSThread() {
	if t.os.jobs != nil {
		close(t.os.jobs)
	}
}
