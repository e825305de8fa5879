// Package channels holds the natives of sun.nio.ch that are not about sockets alone:
// reading and writing, file channels, mapped buffers, pipes and selectors.
package channels

import (
	"sync"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
)

// Channels is the state of sun.nio.ch in one VM.
type Channels struct {
	Table *descriptor.Table

	mu       sync.Mutex
	mappings map[bridge.Address]int64 // their lengths
}

// Natives lists the natives of a class.
func (c *Channels) Natives(class string) []vm.Native {
	switch class {
	case "sun/nio/ch/FileDispatcherImpl":
		return append(c.transferNatives(bridge.IOException), c.fileNatives()...)
	case "sun/nio/ch/UnixFileDispatcherImpl":
		return c.unixFileNatives()
	case "sun/nio/ch/SocketDispatcher":
		return c.transferNatives(streamException)
	case "sun/nio/ch/DatagramDispatcher":
		return c.transferNatives(bridge.OfDatagrams(bridge.IOException))
	case "sun/nio/ch/FileChannelImpl":
		return c.fileChannelNatives()
	case "sun/nio/ch/FileKey":
		return []vm.Native{vm.Nothing("initIDs"), vm.Proc2("init(Ljava/io/FileDescriptor;[J)V", c.fillKeyArray), vm.Proc2("init", c.fillKey)}
	case "java/nio/MappedMemoryUtils":
		return mappedMemoryNatives()
	case "sun/nio/ch/IOUtil":
		return c.utilityNatives()
	case "sun/nio/ch/NativeThread":
		return c.threadNatives()
	case "sun/nio/ch/EPoll":
		return c.epollNatives()
	case "sun/nio/ch/EventFD":
		return c.eventNatives()
	}
	return nil
}
