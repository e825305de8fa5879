package check

import (
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// Effect is a kind of thing that a program does to the world outside, which no snapshot undoes.
type Effect string

// The effects.
const (
	Files      Effect = "files"
	Network    Effect = "network"
	Processes  Effect = "processes"
	NativeCode Effect = "native"
)

// Effects lists them all.
func Effects() []Effect { return []Effect{Files, Network, Processes, NativeCode} }

func (e Effect) deed() string {
	return map[Effect]string{
		Files: "changes a file", Network: "uses the network", Processes: "starts or signals a process", NativeCode: "calls native code",
	}[e]
}

// effectOf is what a native method of the library may do, or empty.
func effectOf(class, method string) Effect {
	among := func(effect Effect, prefixes ...string) Effect {
		if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(method, prefix) }) {
			return effect
		}
		return ""
	}
	switch class {
	case "java/io/FileOutputStream", "java/io/RandomAccessFile":
		return among(Files, "open")
	case "java/io/UnixFileSystem":
		return among(Files, "create", "delete", "rename", "set")
	case "sun/nio/fs/UnixNativeDispatcher":
		return among(Files, "open0", "openat", "link", "unlink", "symlink", "mknod", "rename", "mkdir", "rmdir", "chown", "lchown", "fchown",
			"chmod", "fchmod", "utime", "futime", "lutime", "fsetxattr", "fremovexattr")
	case "sun/nio/ch/Net", "sun/nio/ch/UnixDomainSockets":
		return among(Network, "socket0", "bind", "connect")
	case "java/net/Inet4AddressImpl", "java/net/Inet6AddressImpl":
		return among(Network, "lookup", "getHostByAddr", "isReachable")
	case "java/net/PlainSocketImpl", "java/net/PlainDatagramSocketImpl":
		return among(Network, "socketCreate", "datagramSocketCreate")
	case "java/lang/ProcessImpl", "java/lang/ProcessHandleImpl":
		return among(Processes, "forkAndExec", "destroy")
	}
	return ""
}

// onlyReads reports whether a call that may change a file opens one for reading.
func onlyReads(class, method string, argument func(int) uint64) bool {
	const writing, readWriteMode = unix.O_WRONLY | unix.O_RDWR | unix.O_CREAT | unix.O_TRUNC, 2
	switch {
	case class == "java/io/RandomAccessFile":
		return argument(2)&readWriteMode == 0
	case class == "java/io/FileOutputStream":
		return false
	case method == "open0":
		return argument(1)&writing == 0
	}
	return method == "openat0" && argument(2)&writing == 0
}
