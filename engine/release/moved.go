package release

import "strings"

// Move says that a class has natives that JDK 17 declares in class From.
type Move struct {
	From string
	// Names are JDK 17's. Each now ends with Suffix.
	Names  []string
	Suffix string
}

func moved(from, names string) []Move { return []Move{{From: from, Names: strings.Fields(names)}} }

// movedSince17 serves 21 and 25 alike, since a native that a release does not declare is never asked for.
func movedSince17(class string) []Move {
	const files = "sun/nio/ch/FileDispatcherImpl"
	// Many natives gave their names to wrappers that take care of virtual threads.
	wrapped := func(names string) []Move { return []Move{{From: class, Names: strings.Fields(names), Suffix: "0"}} }
	switch class {
	case "java/lang/Object":
		return wrapped("wait")
	case "java/lang/Thread":
		return append(wrapped("yield"), moved("java/security/AccessController", "ensureMaterializedForStackWalk")...)
	case "java/lang/ref/PhantomReference":
		return moved("java/lang/ref/Reference", "clear0")
	case "java/io/FileDescriptor":
		return wrapped("sync")
	case "java/io/RandomAccessFile":
		return wrapped("length setLength readBytes writeBytes")
	case "java/io/UnixFileSystem":
		return wrapped("checkAccess createDirectory createFileExclusively getLastModifiedTime getLength getSpace list " +
			"setLastModifiedTime setPermission setReadOnly")
	case "java/net/InetAddress":
		return moved("java/net/InetAddressImplFactory", "isIPv6Supported")
	case "jdk/internal/io/JdkConsoleImpl":
		return moved("java/io/Console", "echo")
	case "jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor":
		return moved("jdk/internal/reflect/NativeConstructorAccessorImpl", "newInstance0")
	case "jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor":
		return moved("jdk/internal/reflect/NativeMethodAccessorImpl", "invoke0")
	case files:
		return wrapped("init")
	case "sun/nio/ch/DatagramDispatcher":
		return moved(files, "dup0")
	case "sun/nio/ch/NativeThread":
		return wrapped("current signal")
	case "sun/nio/ch/UnixDispatcher":
		return moved(files, "init close0 preClose0")
	case "sun/nio/ch/UnixFileDispatcherImpl":
		return append(moved("sun/nio/ch/FileChannelImpl", "unmap0"), moved(files,
			"read0 readv0 pread0 write0 writev0 pwrite0 force0 seek0 size0 truncate0 lock0 release0 setDirect0 closeIntFD")...)
	case "sun/nio/fs/UnixNativeDispatcher":
		return wrapped("fchmod fchown fstat futimens futimes read readdir write")
	}
	return nil
}
