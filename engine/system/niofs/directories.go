package niofs

import (
	"golang.org/x/sys/unix"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// directory stands for C's DIR. It owns its descriptor.
type directory struct {
	fd     descriptor.FD
	unread []string
}

func (fs *FS) directoryNatives() []vm.Native {
	return []vm.Native{
		vm.Func1("opendir0", func(t *vm.Thread, path cPath) (bridge.Address, error) {
			fd, err := fs.openAt(t, unix.AT_FDCWD, path, unix.O_RDONLY|unix.O_DIRECTORY, 0)
			if err != nil {
				return 0, err
			}
			return fs.openDirectory(t, fd)
		}),
		vm.Func1("fdopendir", fs.openDirectory),
		vm.Func1("readdir", fs.readDirectory),
		vm.Proc1("closedir", func(t *vm.Thread, name bridge.Address) error {
			return unixException(t, fs.Table.Release(fs.directories.Remove(name).fd))
		}),
	}
}

func (fs *FS) openDirectory(t *vm.Thread, fd descriptor.FD) (bridge.Address, error) {
	var stat unix.Stat_t
	if err := call(t, func() error { return unix.Fstat(int(fd), &stat) }); err != nil {
		return 0, err
	}
	if stat.Mode&unix.S_IFMT != unix.S_IFDIR {
		return 0, unixException(t, unix.ENOTDIR)
	}
	return fs.directories.Add(&directory{fd: fd}), nil
}

func (fs *FS) readDirectory(t *vm.Thread, name bridge.Address) (_ heap.Ref, err error) {
	d := fs.directories.Get(name)
	if len(d.unread) == 0 {
		t.Outside(func() { d.unread, err = bridge.ReadNames(int(d.fd)) })
	}
	if len(d.unread) == 0 {
		return heap.Null, unixException(t, err)
	}
	entry := d.unread[0]
	d.unread = d.unread[1:]
	return t.NewBytes([]byte(entry))
}
