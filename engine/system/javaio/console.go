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
		bridge.Constant("encoding", heap.Null), // a Unix terminal has no encoding but the locale's
		vm.Func0("istty", func(*vm.Thread) (bool, error) { return o.isTerminal(1) && o.isTerminal(0), nil }),
		vm.Func1("echo", o.echo),
	}
}

func (o *IO) isTerminal(fd descriptor.FD) bool {
	_, err := unix.IoctlGetTermios(o.Table.Host(fd), unix.TCGETS)
	return err == nil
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
