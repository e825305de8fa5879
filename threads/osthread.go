package threads

import (
	"runtime"
	"runtime/debug"

	"actorjvm/actors"
)

// A coroutine runs on whichever operating-system thread resumes it, and cannot yield with C frames
// on its stack. So a thread that calls C delegates its work to a goroutine that is locked to one,
// and the coroutine only yields on that goroutine's behalf.
type osThread struct {
	jobs      chan func()
	delegated bool
	atExit    func()
}

// Delegate lets the goroutine that start tells act as this thread, until that calls giveBack.
// If the thread is killed meanwhile, that goroutine blocks for good.
func (t *Thread) Delegate(start func(giveBack func())) {
	yield, wantsYield, resumed := t.yield, make(chan bool), make(chan bool)
	t.os.delegated, t.yield = true, func(struct{}) bool {
		wantsYield <- true
		return <-resumed
	}
	start(func() { wantsYield <- false })
	for <-wantsYield {
		if !yield(struct{}{}) {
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
			work()
			giveBack()
		}
	})
}

// AtOSThreadExit sets what the operating-system thread does last. Call it on that thread.
func (t *Thread) AtOSThreadExit(do func()) { t.os.atExit = do }

func (t *Thread) runOSThread() {
	runtime.LockOSThread() // it ends with the goroutine
	defer func() {
		if reason := recover(); reason != nil {
			t.services.System.Crash(reason, debug.Stack())
		}
	}()
	for job := range t.os.jobs {
		job()
	}
	if t.os.atExit != nil {
		t.os.atExit()
	}
}

func (t *Thread) endOSThread() {
	if t.os.jobs != nil {
		close(t.os.jobs)
	}
}

// coreLender is a dispatcher whose Block comes in two halves. Under any other, C code keeps its turn.
type coreLender interface {
	Lend(*actors.Address)
	Reclaim(*actors.Address)
}

// GoOutside is the first half of Outside, for calls that call back.
func (t *Thread) GoOutside() {
	t.member.BecomeSafe()
	if lender, is := t.services.System.Dispatcher.(coreLender); is {
		lender.Lend(t.address)
	}
}

// ComeInside is the second half of Outside. It is a safepoint.
func (t *Thread) ComeInside() {
	if lender, is := t.services.System.Dispatcher.(coreLender); is {
		lender.Reclaim(t.address)
	}
	t.becomeRunning()
}
