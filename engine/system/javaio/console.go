package javaio

import (
	"golang.org/x/sys/unix"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func (o *IO) consoleNatives() []vm.Native {
	return []vm.Native{
		vm.Constant("encoding", heap.Null), // a Unix terminal has no encoding but the locale's
		vm.Func0("istty", func(*vm.Thread) (bool, error) { return o.isTerminal(1) && o.isTerminal(0), nil }),
		vm.Func0("ttyStatus", o.terminals), // it replaces istty in later updates of 17
		vm.Func1("echo", o.echo),
	}
}

func (o *IO) isTerminal(fd descriptor.FD) bool {
	if !o.Table.IsFile(fd) {
		return false
	}
	_, err := unix.IoctlGetTermios(o.Table.Host(fd), unix.TCGETS)
	return err == nil
}

// terminals has a bit for each of stdin, stdout and stderr that is one, from the lowest up.
func (o *IO) terminals(*vm.Thread) (bits int32, _ error) {
	for fd := range descriptor.FD(3) {
		bits |= int32(vm.Bits(o.isTerminal(fd))) << fd
	}
	return bits, nil
}

func (o *IO) echo(_ *vm.Thread, on bool) (was bool, err error) {
	terminal := o.Table.Host(0)
	settings, err := unix.IoctlGetTermios(terminal, unix.TCGETS)
	if err != nil {
		return !on, bridge.IOException(err)
	}
	was = settings.Lflag&unix.ECHO != 0
	if settings.Lflag &^= unix.ECHO; on {
		settings.Lflag |= unix.ECHO
	}
	return was, bridge.IOException(unix.IoctlSetTermios(terminal, unix.TCSETS, settings))
}
