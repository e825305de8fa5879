package javaio

import (
	"errors"
	"io"

	"golang.org/x/sys/unix"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func (o *IO) inputStreamNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("initIDs"),
		vm.Proc2("open0", func(t *vm.Thread, this, name heap.Ref) error { return o.open(t, this, name, unix.O_RDONLY) }),
		vm.Func1("read0", o.readByte),
		vm.Func4("readBytes", o.readBytes),
		vm.Func1("length0", o.length),
		vm.Func1("position0", o.position),
		vm.Func2("skip0", o.skip),
		vm.Func2("isRegularFile0", o.isRegular),
		vm.Func1("available0", o.available),
	}
}

func (o *IO) outputStreamNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("initIDs"),
		vm.Proc3("open0", func(t *vm.Thread, this, name heap.Ref, appending bool) error {
			if appending {
				return o.open(t, this, name, unix.O_WRONLY|unix.O_CREAT|unix.O_APPEND)
			}
			return o.open(t, this, name, unix.O_WRONLY|unix.O_CREAT|unix.O_TRUNC)
		}),
		vm.Proc3("write", func(t *vm.Thread, this heap.Ref, b int32, _ bool) error { return o.writeByte(t, this, b) }),
		vm.Proc5("writeBytes", func(t *vm.Thread, this, array heap.Ref, offset, length int32, _ bool) error {
			return o.writeBytes(t, this, array, offset, length)
		}),
	}
}

func (o *IO) randomAccessNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("initIDs"),
		vm.Proc3("open0", o.openRandomAccess),
		vm.Func1("read0", o.readByte),
		vm.Func4("readBytes", o.readBytes),
		vm.Proc2("write0", o.writeByte),
		vm.Proc4("writeBytes", o.writeBytes),
		vm.Func1("getFilePointer", o.position),
		vm.Proc2("seek0", func(t *vm.Thread, this heap.Ref, to int64) error {
			_, err := o.seek(t, this, to, io.SeekStart)
			return err
		}),
		vm.Func1("length", o.length),
		vm.Proc2("setLength", o.setLength),
	}
}

func (o *IO) openRandomAccess(t *vm.Thread, this, name heap.Ref, mode int32) error {
	const readOnly, syncAll, syncData = 1, 4, 8
	flags := unix.O_RDWR | unix.O_CREAT
	switch {
	case mode&readOnly != 0:
		flags = unix.O_RDONLY
	case mode&syncAll != 0:
		flags |= unix.O_SYNC
	case mode&syncData != 0:
		flags |= unix.O_DSYNC
	}
	return o.open(t, this, name, flags)
}

// read gives -1 at the end. So does a read that a close has woken: Process.destroy closes the streams
// that other threads are draining, and they expect an end rather than an exception.
func (o *IO) read(t *vm.Thread, this heap.Ref, into []byte) (int32, error) {
	fd, err := descriptorOf(t, this)
	if err != nil {
		return 0, err
	}
	n, err := bridge.Outside(t, func() (int, error) { return o.Table.Read(bridge.Caller(t), fd, into) })
	if n == 0 && (err == nil || errors.Is(err, unix.EINTR)) {
		return -1, nil
	}
	return int32(n), bridge.IOException(err)
}

func (o *IO) readByte(t *vm.Thread, this heap.Ref) (int32, error) {
	var b [1]byte
	if n, err := o.read(t, this, b[:]); n != 1 {
		return -1, err
	}
	return int32(b[0]), nil
}

func (o *IO) readBytes(t *vm.Thread, this, array heap.Ref, offset, length int32) (int32, error) {
	if err := bridge.CheckRange(t, array, offset, length); err != nil || length == 0 {
		return 0, err
	}
	// A pipe fills only a little of a large array at a time, so a buffer of the array's size would cost far more than the read.
	buffer, stream, kept := o.scratch.Borrow(min(length, bridge.LargestKept)), t.Keep(this), t.Keep(array)
	defer o.scratch.Return(buffer)
	for total := int32(0); ; {
		piece := buffer.Bytes[:min(length-total, bridge.LargestKept)]
		n, err := o.read(t, stream.Get(), piece)
		if n <= 0 && total == 0 {
			return n, err
		} else if n <= 0 {
			return total, nil // the next read meets the end or the error again
		}
		t.Memory.WriteBytes(bridge.ByteAt(kept.Get(), offset+total), piece[:n])
		if total += n; total == length || int(n) < len(piece) || !o.hasInput(t, stream.Get()) {
			return total, nil
		}
	}
}

// hasInput reports whether a read would not block, as is always so for a file on disk.
func (o *IO) hasInput(t *vm.Thread, this heap.Ref) bool {
	fd, err := descriptorOf(t, this)
	if err != nil {
		return false
	}
	events, _ := o.Table.Poll(bridge.Caller(t), fd, unix.POLLIN, 0)
	return events&unix.POLLIN != 0
}

func (o *IO) write(t *vm.Thread, this heap.Ref, data []byte) error {
	fd, err := descriptorOf(t, this)
	if err != nil {
		return err
	}
	_, err = bridge.Outside(t, func() (int, error) { return o.Table.Write(bridge.Caller(t), fd, data) })
	return bridge.IOException(err)
}

func (o *IO) writeByte(t *vm.Thread, this heap.Ref, b int32) error {
	return o.write(t, this, []byte{byte(b)})
}

func (o *IO) writeBytes(t *vm.Thread, this, array heap.Ref, offset, length int32) error {
	if err := bridge.CheckRange(t, array, offset, length); err != nil || length == 0 {
		return err
	}
	buffer := o.scratch.Borrow(length)
	defer o.scratch.Return(buffer)
	t.Memory.ReadBytes(buffer.Bytes, bridge.ByteAt(array, offset))
	return o.write(t, this, buffer.Bytes)
}

func (o *IO) seek(t *vm.Thread, this heap.Ref, offset int64, whence int) (int64, error) {
	fd, err := descriptorOf(t, this)
	if err != nil {
		return 0, err
	}
	position, err := unix.Seek(o.Table.Host(fd), offset, whence)
	return position, bridge.IOException(err)
}

func (o *IO) position(t *vm.Thread, this heap.Ref) (int64, error) {
	return o.seek(t, this, 0, io.SeekCurrent)
}

func (o *IO) skip(t *vm.Thread, this heap.Ref, count int64) (int64, error) {
	_, err := o.seek(t, this, count, io.SeekCurrent)
	return count, err
}

func (o *IO) length(t *vm.Thread, this heap.Ref) (int64, error) {
	fd, err := descriptorOf(t, this)
	if err != nil {
		return 0, err
	}
	size, err := o.Table.Size(fd)
	return size, bridge.IOException(err)
}

func (o *IO) setLength(t *vm.Thread, this heap.Ref, length int64) error {
	fd, err := descriptorOf(t, this)
	if err != nil {
		return err
	}
	host := o.Table.Host(fd)
	return bridge.IOException(bridge.Syscall(t, func() error {
		position, err := unix.Seek(host, 0, io.SeekCurrent)
		if err == nil {
			err = unix.Ftruncate(host, length)
		}
		if err == nil && position > length {
			_, err = unix.Seek(host, length, io.SeekStart)
		}
		return err
	}))
}

func (o *IO) available(t *vm.Thread, this heap.Ref) (int32, error) {
	fd, err := descriptorOf(t, this)
	if err != nil {
		return 0, err
	}
	n, err := o.Table.Available(fd)
	return n, bridge.IOException(err)
}

func (o *IO) isRegular(t *vm.Thread, _, file heap.Ref) (bool, error) {
	var stat unix.Stat_t
	fd := bridge.Number(t, file)
	return o.Table.IsFile(fd) && unix.Fstat(o.Table.Host(fd), &stat) == nil && stat.Mode&unix.S_IFMT == unix.S_IFREG, nil
}
