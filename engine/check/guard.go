package check

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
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

// guard is snapshot.World.Natives.
func (c *Checker) guard(m *classloader.Method, native vm.Native) vm.Native {
	class, effect := m.Class.Name, effectOf(m.Class.Name, m.Name)
	if isOwn(m.Class) {
		effect = NativeCode
	} else if isUnsafeAccess(m) {
		return native.After(c.initializeReflected)
	}
	native = c.trackClock(m, c.trackSockets(m, c.trackHandles(m, c.trackInput(m, native))))
	exits, opens := class == "java/lang/Shutdown" && m.Name == "halt0", strings.HasPrefix(m.Name, "open") || class == "java/util/zip/Inflater" && m.Name == "init"
	if effect == "" && !exits && !opens {
		return native
	}
	return native.After(func(argument func(int) uint64) error {
		switch t := c.running(); {
		case t == nil:
		case exits:
			t.halt(int32(argument(0)))
		case effect != "" && !slices.Contains(c.rules.Allowed, effect) && (effect != Files || !onlyReads(class, m.Name, argument)):
			t.refuse("the program %s (%s.%s), and a check would repeat that thousands of times; --allow=%s lets it",
				effect.deed(), classloader.Dotted(class), m.Name, effect)
		case opens && t.setting().treatment == lasting && t.isIn("jdk/internal/loader/URLClassPath"):
			c.world.Keep() // or the jar would be opened again in each execution
		}
		return nil
	})
}

func isUnsafeAccess(m *classloader.Method) bool {
	return m.Class.Name == "jdk/internal/misc/Unsafe" && strings.HasPrefix(m.Descriptor, "(Ljava/lang/Object;J") &&
		(strings.HasPrefix(m.Name, "get") || strings.HasPrefix(m.Name, "put"))
}

// initializeReflected comes before such an access. JDK 17's accessor of a static field initialises the class only when it
// is made, and may be left from an earlier execution.
func (c *Checker) initializeReflected(argument func(int) uint64) error {
	t, at := c.running(), jmm.Location{Object: heap.Ref(argument(1)), Offset: heap.Offset(argument(2))}
	if t == nil || !c.isOwnStatic(at) || !t.isIn("jdk/internal/reflect/Unsafe") {
		return nil
	}
	return c.machine.Reflected(at.Object).Initialize(t.Java)
}

// isIn reports whether the thread is in a method of a class whose name has a prefix.
func (t *thread) isIn(prefix string) bool {
	for r := range t.Java.Routines() {
		if strings.HasPrefix(r.Method.Class.Name, prefix) {
			return true
		}
	}
	return false
}

// halt ends the execution as System.exit does.
func (t *thread) halt(status int32) {
	if t.checker.exited = true; status != 0 {
		t.checker.found = &Finding{
			Kind: Exception, Summary: fmt.Sprintf("%s exits with status %d", t.name(), status),
			Threads: []Involved{t.involved("exits")},
		}
	}
	t.stop()
}
