// Package niofs holds the natives of sun.nio.fs, the default file system of java.nio.file.
package niofs

import (
	"slices"

	"golang.org/x/sys/unix"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// FS is the state of sun.nio.fs in one VM.
type FS struct {
	Table       *descriptor.Table
	directories bridge.Registry[directory]
	mountTables bridge.Registry[mountTable]
}

// cPath is the address of a path that ends with a zero byte.
type cPath = bridge.Address

// Natives lists the natives of a class.
func (fs *FS) Natives(class string) []vm.Native {
	switch class {
	case "sun/nio/fs/UnixNativeDispatcher":
		return fs.dispatcherNatives()
	case "sun/nio/fs/LinuxNativeDispatcher":
		return append(fs.mountNatives(), fs.copyNatives()...)
	case "sun/nio/fs/LinuxWatchService":
		return fs.watchNatives()
	case "sun/nio/fs/UnixFileSystem":
		return []vm.Native{vm.Proc5("bufferedCopy0", func(t *vm.Thread, to, from descriptor.FD, _ bridge.Address, _ int32, cancelled bridge.Address) error {
			return fs.transfer(t, to, from, cancelled)
		})}
	case "sun/nio/fs/UnixCopyFile":
		return []vm.Native{vm.Proc3("transfer", fs.transfer)}
	}
	return nil
}

func (fs *FS) dispatcherNatives() []vm.Native {
	return slices.Concat([]vm.Native{
		vm.Func0("init", capabilities),
		vm.Func1("strerror", func(t *vm.Thread, errno int32) (heap.Ref, error) {
			return t.NewBytes([]byte(bridge.Reason(unix.Errno(errno))))
		}),
		vm.Proc1("rewind", fs.rewind),
		vm.Func1("getlinelen", fs.lineLength),
	}, fs.fileNatives(), pathNatives(), fs.directoryNatives(), attributeNatives(), extendedAttributeNatives(), userNatives())
}

// capabilities are bits that each release numbers anew, so they are read from its constants.
func capabilities(t *vm.Thread) (bits int32, _ error) {
	dispatcher := t.VM.Area.Boot.Loaded("sun/nio/fs/UnixNativeDispatcher")
	for _, name := range [...]string{"OPENAT", "FUTIMES", "FUTIMENS", "LUTIMES", "XATTR"} {
		if f := dispatcher.FieldNamed("SUPPORTS_" + name); f != nil {
			bits |= vm.Get[int32](t, dispatcher.Mirror, f.Offset)
		}
	}
	return bits, nil
}

// unixException throws the exception that the library translates by its errno. It is nil if err is.
func unixException(t *vm.Thread, err error) error {
	if err == nil {
		return nil
	}
	exception, err := t.Construct("sun/nio/fs/UnixException", "(I)V", uint64(bridge.Errno(err)))
	if err != nil {
		return err
	}
	return t.ThrowObject(exception)
}

// call makes a system call that has no result.
func call(t *vm.Thread, syscall func() error) error {
	return unixException(t, bridge.Syscall(t, syscall))
}

// count makes a system call whose result is an int.
func count[T int | int32](t *vm.Thread, syscall func() (T, error)) (int32, error) {
	var n T
	err := call(t, func() (err error) {
		n, err = syscall()
		return err
	})
	return int32(n), err
}

// text makes a call whose result is a name.
func text(t *vm.Thread, find func() (string, error)) (heap.Ref, error) {
	name, err := bridge.Outside(t, find)
	if err != nil {
		return heap.Null, unixException(t, err)
	}
	return t.NewBytes([]byte(name))
}
