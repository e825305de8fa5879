package lang

import (
	"os"
	"os/signal"
	"sync"

	"golang.org/x/sys/unix"

	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// disposition is what jdk.internal.misc.Signal asks to be done with a signal.
type disposition = int64

const (
	refused disposition = iota - 1
	byDefault
	ignored
	handled
)

// signals are the program's dispositions. They reach the process only with Config.HandleSignals.
type signals struct {
	mu           sync.Mutex
	dispositions map[unix.Signal]disposition
	incoming     chan os.Signal
	listener     sync.WaitGroup
}

func (l *Library) signalNatives() []vm.Native {
	return []vm.Native{
		vm.Func1("findSignal0", func(t *vm.Thread, name heap.Ref) (int32, error) {
			if number := unix.SignalNum("SIG" + t.Text(name)); number != 0 {
				return int32(number), nil
			}
			return -1, nil
		}),
		vm.Func2("handle0", l.handleSignal),
		vm.Proc1("raise0", l.raiseSignal),
	}
}

func (l *Library) handleSignal(t *vm.Thread, number int32, wanted disposition) (previous disposition, _ error) {
	s, sig := &l.signals, unix.Signal(number)
	switch sig {
	case unix.SIGKILL, unix.SIGSTOP, unix.SIGSEGV, unix.SIGBUS, unix.SIGFPE, unix.SIGILL, unix.SIGQUIT, unix.SIGURG:
		return refused, nil // the kernel's, the Go runtime's or the VM's
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	previous, seen := s.dispositions[sig]
	if !seen && l.config.HandleSignals && signal.Ignored(sig) {
		return ignored, nil // as under nohup
	}
	if s.dispositions == nil {
		s.dispositions = map[unix.Signal]disposition{}
	}
	s.dispositions[sig] = wanted
	switch {
	case !l.config.HandleSignals:
	case wanted == byDefault:
		signal.Reset(sig)
	case wanted == ignored:
		signal.Ignore(sig)
	default:
		l.listen(t.VM)
		signal.Notify(s.incoming, sig)
	}
	return previous, nil
}

func (l *Library) catchQuit(t *vm.Thread) error {
	if l.config.HandleSignals {
		l.signals.mu.Lock()
		defer l.signals.mu.Unlock()
		l.listen(t.VM)
		signal.Notify(l.signals.incoming, unix.SIGQUIT)
	}
	return nil
}

func (l *Library) listen(machine *vm.VM) {
	if s := &l.signals; s.incoming == nil {
		incoming := make(chan os.Signal, 16)
		s.incoming = incoming
		s.listener.Go(func() {
			for sig := range incoming {
				if sig := sig.(unix.Signal); sig == unix.SIGQUIT {
					warnIfLost(machine, sig, machine.Spawn(true, l.config.Quit))
				} else {
					warnIfLost(machine, sig, l.dispatchSignal(machine, sig))
				}
			}
		})
	}
}

func (l *Library) raiseSignal(t *vm.Thread, number int32) error {
	l.signals.mu.Lock()
	wanted := l.signals.dispositions[unix.Signal(number)]
	l.signals.mu.Unlock()
	switch {
	case wanted == handled:
		return l.dispatchSignal(t.VM, unix.Signal(number))
	case l.config.HandleSignals:
		return unix.Kill(os.Getpid(), unix.Signal(number))
	}
	return nil
}

func (l *Library) dispatchSignal(machine *vm.VM, sig unix.Signal) error {
	return machine.Spawn(true, func(t *vm.Thread) error {
		err := attach(t, l.systemGroup, "Signal Dispatcher")
		if err == nil {
			_, err = t.CallStatic("jdk/internal/misc/Signal", "dispatch", "(I)V", vm.Bits(int32(sig)))
		}
		warnIfLost(machine, sig, err) // Java could not print the error, on a full heap
		return nil
	})
}

func warnIfLost(machine *vm.VM, sig unix.Signal, err error) {
	if err != nil {
		machine.Warn(unix.SignalName(sig) + " is lost, since there is no room for a thread to handle it; the VM may have to be killed")
	}
}

func (s *signals) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.incoming != nil {
		signal.Stop(s.incoming)
		close(s.incoming)
		s.listener.Wait()
		s.incoming = nil
	}
}
