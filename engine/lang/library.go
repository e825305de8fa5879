// Package lang has the natives by which the class library reaches the VM itself: those of java.lang
// and its sub-packages, java.security and jdk.internal. Those that reach the operating system are in package system.
package lang

import (
	"slices"
	"sync"

	"actorjvm/engine/lang/build"
	"actorjvm/engine/lang/invoke"
	"actorjvm/engine/lang/reflection"
	"actorjvm/engine/lang/unchecked"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// Config is what the library is told about its VM.
type Config struct {
	JavaHome string
	// Properties are the VM's system properties and the user's, as "name=value". Later ones win.
	Properties []string
	Assertions Assertions
	Arguments  []string
	Cores      int
	// HandleSignals lets the program have the process's signals.
	HandleSignals bool
	// Quit answers SIGQUIT, on a thread that Java code cannot see.
	Quit func(*vm.Thread) error
	// Halt is told the exit status. The thread that calls it never runs again.
	Halt func(status int)
}

// Library is the state of one VM's natives.
type Library struct {
	config Config
	unsafe unchecked.Unsafe
	// The two thread groups that the VM makes.
	systemGroup, mainGroup heap.Root

	// nextThreadID is counted up by the library, through its address.
	nextThreadID int64

	foreign   foreign
	newLoader sync.Mutex
	walks     stackWalks
	signals   signals
}

// New makes the natives of one VM.
func New(config Config) *Library { return &Library{config: config, nextThreadID: firstThreadID} }

// Close frees what the natives hold, once the VM has halted.
func (l *Library) Close() error {
	l.signals.close()
	return l.unsafe.Close()
}

// Natives lists the natives of a class.
func (l *Library) Natives(class string) []vm.Native {
	switch class {
	case "java/lang/Object":
		return objectNatives()
	case "java/lang/Class":
		return append(reflection.Natives(class),
			vm.Func4("forName0", l.forName), vm.Func1("desiredAssertionStatus0", l.config.Assertions.desiredStatus))
	case "java/lang/ClassLoader":
		return l.classLoaderNatives()
	case "java/lang/Module":
		return l.moduleNatives()
	case "java/lang/System":
		return systemNatives()
	case "java/lang/Runtime":
		return l.runtimeNatives()
	case "java/lang/Shutdown":
		return []vm.Native{vm.Nothing("beforeHalt"), vm.Proc1("halt0", l.halt)}
	case "java/lang/Thread":
		return append(threadNatives(), l.laterThreadNatives()...)
	case "java/lang/VirtualThread":
		return virtualThreadNatives()
	case "java/lang/String":
		return []vm.Native{vm.Func1("intern", intern)}
	case "java/lang/StringUTF16":
		return []vm.Native{vm.Constant("isBigEndian", bigEndian())}
	case "java/lang/Float":
		return []vm.Native{reinterpret[float32, int32]("floatToRawIntBits"), reinterpret[int32, float32]("intBitsToFloat")}
	case "java/lang/Double":
		return []vm.Native{reinterpret[float64, int64]("doubleToRawLongBits"), reinterpret[int64, float64]("longBitsToDouble")}
	case "java/lang/StrictMath":
		return strictMathNatives()
	case "java/lang/Throwable":
		return []vm.Native{vm.Func2("fillInStackTrace", fillInStackTrace)}
	case "java/lang/NullPointerException":
		return []vm.Native{vm.Func1("getExtendedNPEMessage", nullMessage)}
	case "java/lang/StackTraceElement":
		return traceElementNatives()
	case "java/lang/StackFrameInfo":
		return []vm.Native{vm.Proc1("expandStackFrameInfo", expandFrameInfo)}
	case "java/lang/StackStreamFactory":
		return []vm.Native{vm.Func0("checkStackWalkModes", checkWalkModes)}
	case "java/lang/StackStreamFactory$AbstractStackWalker":
		return l.walks.natives()
	case "java/lang/SecurityManager":
		return []vm.Native{vm.Func1("getClassContext", classContext)}
	case "java/lang/invoke/MethodHandle":
		return invoke.HandleNatives()
	case "java/lang/invoke/MethodHandleNatives":
		return invoke.Natives()
	case "java/lang/ref/Finalizer":
		return []vm.Native{vm.Constant("isFinalizationEnabled", true), vm.Nothing("reportComplete")} // the report is for Flight Recorder
	case "java/lang/ref/Reference":
		return referenceNatives()
	case "java/lang/ref/PhantomReference":
		return []vm.Native{vm.Func2("refersTo0", refersTo)}
	case "java/awt/Color", "java/awt/Dimension", "java/awt/Insets", "java/awt/Rectangle", "java/awt/Toolkit":
		return []vm.Native{vm.Nothing("initIDs")} // headless programs use the first four as plain values, and they load the last
	case "java/security/AccessController":
		return accessControllerNatives()
	case "java/util/concurrent/atomic/AtomicLong":
		return []vm.Native{vm.Constant("VMSupportsCS8", true)}
	case "jdk/internal/loader/BootLoader":
		return bootLoaderNatives()
	case "jdk/internal/loader/NativeLibrary":
		return []vm.Native{vm.Func2("findEntry0", findEntry)}
	case "jdk/internal/loader/NativeLibraries":
		return l.nativeLibrariesNatives()
	case "jdk/internal/misc/CDS":
		return archiveNatives()
	case "jdk/internal/misc/PreviewFeatures":
		return []vm.Native{vm.Constant("isPreviewEnabled", slices.Contains(l.config.Arguments, "--enable-preview"))}
	case "jdk/internal/vm/ContinuationSupport", "jdk/internal/vm/ForeignLinkerSupport":
		return []vm.Native{vm.Constant("isSupported0", false)}
	case "jdk/internal/vm/vector/VectorSupport":
		// With no lanes to offer, vectors are the library's own arrays and loops.
		return []vm.Native{
			vm.Constant("registerNatives", int32(0)), vm.Func0("getCPUFeatures", build.String("")),
			vm.Func1("getMaxLaneCount", func(*vm.Thread, heap.Ref) (int32, error) { return -1, nil }),
		}
	case "jdk/internal/misc/ScopedMemoryAccess":
		return scopeNatives()
	case "jdk/internal/misc/Signal":
		return l.signalNatives()
	case "jdk/internal/misc/Unsafe":
		return append(l.unsafe.Natives(), vm.Func7("defineClass0", l.defineUnchecked))
	case "jdk/internal/misc/VM":
		return l.vmNatives()
	case "jdk/internal/perf/Perf":
		return perfNatives()
	case "jdk/internal/util/SystemProps$Raw":
		return []vm.Native{vm.Func0("vmProperties", l.vmProperties), vm.Func0("platformProperties", platformProperties)}
	}
	return reflection.Natives(class)
}
