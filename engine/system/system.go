// Package system holds the native methods through which the class library reaches the operating system:
// files, sockets, child processes and zlib. It owns everything of that kind that a program opens.
package system

import (
	"errors"
	"io"
	"sync"

	"actorjvm/classloader/jimage"
	"actorjvm/engine/system/channels"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/system/javaio"
	"actorjvm/engine/system/network"
	"actorjvm/engine/system/niofs"
	"actorjvm/engine/system/process"
	"actorjvm/engine/system/zip"
	"actorjvm/engine/vm"
)

// Config is what a program is given. The outputs may be written to from several goroutines at once.
type Config struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Image is the JDK's lib/modules, and ImagePath is where that is.
	Image     *jimage.Image
	ImagePath string
}

// System is one VM's view of the operating system.
type System struct {
	config    Config
	table     *descriptor.Table
	channels  *channels.Channels
	processes *process.Processes
	parts     []part

	endChildWaits sync.Once
}

// part is a sub-package's natives.
type part interface {
	Natives(class string) []vm.Native
}

// New makes a System. It opens nothing.
func New(config Config) *System {
	table := descriptor.NewTable(config.Stdin, config.Stdout, config.Stderr)
	s := &System{config: config, table: table, channels: &channels.Channels{Table: table}, processes: process.New(table)}
	s.parts = []part{&javaio.IO{Table: table}, &niofs.FS{Table: table}, s.channels, &network.Network{Table: table}, s.processes, &zip.Zip{}}
	return s
}

// Natives lists the natives of a class, or none if the class is not this package's.
func (s *System) Natives(class string) []vm.Native {
	switch class {
	case "jdk/internal/jimage/NativeImageBuffer":
		return []vm.Native{vm.Func1("getNativeMap", s.imageBuffer)}
	case "com/sun/security/auth/module/UnixSystem":
		return []vm.Native{vm.Proc1("getUnixInfo", describeUser)}
	case "java/util/TimeZone":
		return timeZoneNatives()
	}
	for _, p := range s.parts {
		if natives := p.Natives(class); natives != nil {
			return natives
		}
	}
	return nil
}

// Descriptors are those that the program has open.
func (s *System) Descriptors() *descriptor.Table { return s.table }

// EndWaits wakes the threads that wait for a descriptor or a child, once the VM has halted.
func (s *System) EndWaits() error {
	s.endChildWaits.Do(s.processes.Close)
	return s.table.EndWaits()
}

// Close releases what the program left open. A number or an address that a thread still used might be reused under it.
func (s *System) Close() error { return errors.Join(s.EndWaits(), s.table.Close(), s.channels.Close()) }
