// Package system holds the native methods through which the class library reaches the operating system:
// files, sockets, child processes and zlib. It owns everything of that kind that a program opens.
package system

import (
	"io"

	"actorjvm/classloader/jimage"
	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/system/javaio"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"golang.org/x/sys/unix"
)

// Config is what a program is given. A nil Stdin is empty, and a nil output discards.
type Config struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Image is the JDK's lib/modules, and ImagePath is where that is.
	Image     *jimage.Image
	ImagePath string
}

// System is one VM's view of the operating system.
type System struct {
	config Config
	table  *descriptor.Table
	io     javaio.IO
}

// New makes a System. It opens nothing.
func New(config Config) *System {
	table := descriptor.NewTable(config.Stdin, config.Stdout, config.Stderr)
	return &System{config: config, table: table, io: javaio.IO{Table: table}}
}

// Natives lists the natives of a class, or none if the class is not this package's.
func (s *System) Natives(class string) []vm.Native {
	switch class {
	case "jdk/internal/jimage/NativeImageBuffer":
		return []vm.Native{vm.Func1("getNativeMap", s.imageBuffer)}
	case "sun/nio/fs/UnixNativeDispatcher":
		return []vm.Native{bridge.Constant[int32]("init", 0), vm.Func0("getcwd", func(t *vm.Thread) (heap.Ref, error) {
			directory, err := unix.Getwd()
			if err != nil {
				return heap.Null, bridge.IOException(err)
			}
			return t.NewBytes([]byte(directory))
		})}
	}
	return s.io.Natives(class)
}

// Close releases what the program left open, and wakes the threads that are blocked on it.
// The VM must have halted.
func (s *System) Close() error { return s.table.Close() }
