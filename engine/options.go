package engine

import (
	"io"

	"actorjvm/heap"
	"actorjvm/safepoint/pauselog"
)

// Mode says how bytecode is run.
type Mode uint8

// The modes.
const (
	// Mixed interprets a method until it is hot, and then compiles it in the background.
	Mixed Mode = iota
	// Interpreted never compiles (-Xint).
	Interpreted
	// Compiled compiles each method before its first call (-Xcomp).
	Compiled
)

func (m Mode) String() string {
	return [...]string{Mixed: "mixed", Interpreted: "interpreted", Compiled: "compiled"}[m]
}

// The bounds of Options.StackSize.
const LeastStack, MostStack = 64 << 10, 1 << 30

// Options configure a VM. The zero value of each field is its default. Sizes are in bytes.
type Options struct {
	// JavaHome is the JDK. By default it is JAVA_HOME, or else that of the java on PATH,
	// or if that is unusable the newest usable one in /usr/lib/jvm.
	JavaHome string
	// ClassPath is as for java's -cp.
	ClassPath string
	// BootClassPath is appended to the boot loader's search.
	BootClassPath []string
	// Properties are system properties, as "name=value". Later ones win.
	Properties []string
	// Assertions are -ea, -da, -esa and -dsa options, in order.
	Assertions []string
	// Arguments are what the program is told that the VM was started with.
	Arguments []string

	MaxHeap, InitialHeap, YoungSize, StackSize int
	// MaxHeapPercent and InitialHeapPercent give the sizes that are left open as shares of the machine's or container's memory.
	MaxHeapPercent, InitialHeapPercent float64
	// ExitOnOutOfMemory ends the program with status 3, and runs no hook, in place of an OutOfMemoryError of the heap or method area.
	ExitOnOutOfMemory bool
	// Collector and Tuning choose the garbage collector and set its knobs.
	Collector heap.Collector
	Tuning    heap.Tuning
	// MaxMetaspace limits the size of the loaded class files.
	MaxMetaspace int
	// MaxThreads is how many Java threads may be alive. By default they may take up half the memory.
	MaxThreads int
	// Cores is how many Java threads run at once.
	Cores    int
	Mode     Mode
	Compiler CompilerOptions

	// The streams are the process's by default. The outputs get one Write at a time, so they may be one writer.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// HandleSignals lets the program handle the process's signals, so that SIGINT and SIGTERM run its shutdown hooks,
	// and SIGQUIT prints a thread dump.
	HandleSignals bool

	// VerboseClass prints a line to Stdout for each class that is loaded.
	VerboseClass bool
	// Logs says where pauses are logged. OnPause is told of each as well, and must not block.
	Logs    pauselog.Config
	OnPause func(pauselog.Pause)

	HeapDump  HeapDump
	Snapshots Snapshots

	Memory Memory
	Debug  Debug
}

// Debug holds the switches for finding faults in the VM itself.
type Debug struct {
	// CollectEvery makes every so many allocations collect first.
	CollectEvery  int
	VerifyAfterGC bool
	// HandshakeDelay is called in each window of the safepoint handshake.
	HandshakeDelay func()

	// DeoptimizeEvery stops a thread's compiled frames each so many times that it leaves them.
	DeoptimizeEvery uint32
}
