package niofs

import (
	"os"

	"golang.org/x/sys/unix"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func pathNatives() []vm.Native {
	return []vm.Native{
		vm.Func0("getcwd", func(t *vm.Thread) (heap.Ref, error) { return text(t, unix.Getwd) }),
		onPath("unlink0", unix.Unlink),
		onPath("rmdir0", unix.Rmdir),
		onPathAndMode("mkdir0", unix.Mkdir),
		onPathAndMode("access0", unix.Access),
		vm.Func2("access0", func(t *vm.Thread, path cPath, mode int32) (errno int32, _ error) {
			return int32(bridge.Errno(bridge.Syscall(t, func() error { return unix.Access(bridge.CString(path), uint32(mode)) }))), nil
		}),
		onTwoPaths("link0", unix.Link),
		onTwoPaths("symlink0", unix.Symlink),
		onTwoPaths("rename0", unix.Rename),
		vm.Proc3("unlinkat0", func(t *vm.Thread, directory descriptor.FD, path cPath, flags int32) error {
			return call(t, func() error { return unix.Unlinkat(int(directory), bridge.CString(path), int(flags)) })
		}),
		vm.Proc4("renameat0", func(t *vm.Thread, fromDirectory descriptor.FD, from cPath, toDirectory descriptor.FD, to cPath) error {
			return call(t, func() error {
				return unix.Renameat(int(fromDirectory), bridge.CString(from), int(toDirectory), bridge.CString(to))
			})
		}),
		vm.Proc3("mknod0", func(t *vm.Thread, path cPath, mode int32, device int64) error {
			return call(t, func() error { return unix.Mknod(bridge.CString(path), uint32(mode), int(device)) })
		}),
		vm.Func1("readlink0", resolver(os.Readlink)),
		vm.Func1("realpath0", resolver(bridge.RealPath)),
		vm.Func1("exists0", func(t *vm.Thread, path cPath) (bool, error) {
			return bridge.Syscall(t, func() error { return unix.Access(bridge.CString(path), unix.F_OK) }) == nil, nil
		}),
	}
}

func onPath(name string, syscall func(string) error) vm.Native {
	return vm.Proc1(name, func(t *vm.Thread, path cPath) error {
		return call(t, func() error { return syscall(bridge.CString(path)) })
	})
}

func onPathAndMode(name string, syscall func(string, uint32) error) vm.Native {
	return vm.Proc2(name, func(t *vm.Thread, path cPath, mode int32) error {
		return call(t, func() error { return syscall(bridge.CString(path), uint32(mode)) })
	})
}

func onTwoPaths(name string, syscall func(string, string) error) vm.Native {
	return vm.Proc2(name, func(t *vm.Thread, first, second cPath) error {
		return call(t, func() error { return syscall(bridge.CString(first), bridge.CString(second)) })
	})
}

func resolver(resolve func(string) (string, error)) func(*vm.Thread, cPath) (heap.Ref, error) {
	return func(t *vm.Thread, path cPath) (heap.Ref, error) {
		return text(t, func() (string, error) { return resolve(bridge.CString(path)) })
	}
}
