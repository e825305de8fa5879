// Package vm is the running machine: the interpreter, calls between Go, interpreted and compiled code,
// exceptions, and the life of Java threads.
//
// Go code that holds a heap.Ref across a safepoint must hold it in a Handle. Any method of Thread that
// can allocate, load a class, call Java or block is a safepoint; the others say so or only read.
// Class mirrors are pinned and need no handle.
package vm

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"go.uber.org/zap"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/regcode"
	"actorjvm/engine/release"
	"actorjvm/heap"
	"actorjvm/jmm"
	"actorjvm/safepoint"
	"actorjvm/safepoint/pauselog"
	"actorjvm/threads"
)

// Config is how a VM is put together.
type Config struct {
	Heap       heap.Config
	Classes    classloader.Config
	Release    release.Release
	MaxThreads int // zero for no limit
	StackSize  int
	Dispatcher actors.Dispatcher
	// Memory makes a thread's way to the heap. Nil means jmm.Host.
	Memory func(heap.Base) jmm.Memory
	// Natives lists the native methods of a class of the JDK.
	Natives func(class string) []Native
	// Shortcuts, if set, lists what a direct memory tries before methods of a class of the JDK; see ErrDeclined.
	Shortcuts func(class string) []Native
	// Intrinsics lists the methods of a class of the JDK that a memory that is not direct replaces.
	Intrinsics func(class string) []Native
	// WrapNative, if set, may replace a native method as it is linked.
	WrapNative func(*classloader.Method, Native) Native
	// Divert, if set, may take over a thread that is about to be spawned.
	Divert func(object heap.Ref, task func(*Thread) error) bool
	// Pause, if set, gets each pause when it is over.
	Pause func(pauselog.Pause)
	// Concurrent, if set, gets the phases of the collector's concurrent work.
	Concurrent func(pauselog.ConcurrentPhase)
	// Stall, if set, gets each wait of an allocating thread for that work.
	Stall func(pauselog.Stall)
	// MaxMetaspace, if not zero, limits the bytes of loaded class files.
	MaxMetaspace int
	// OutOfMemory, if set, runs on a thread that is about to throw this OutOfMemoryError.
	OutOfMemory func(t *Thread, problem string)
	// Defined, if set, is told of each class that is made from a class file.
	Defined func(*classloader.Class)
	// HandshakeDelay is safepoint.World.Delay.
	HandshakeDelay func()
	Log            *zap.Logger
	// Crash is told of a Go panic, which is a bug in the VM.
	Crash func(reason any, stack []byte)
}

// VM is one Java virtual machine.
type VM struct {
	Heap        *heap.Heap
	Area        *classloader.Area
	Coordinator *safepoint.Coordinator
	Known       Known

	config     Config
	services   threads.Services
	mainMemory *jmm.MainMemory
	direct     bool
	// The bodies of the frames that stand for a caller in Go, a compiled caller, and a compiled frame that has left.
	fromGo, fromCode, fromExit *regcode.Body

	routines sync.Mutex
	allMade  []*Routine // keeps them reachable for Go's collector
	natives  map[*classloader.Class][]Native

	foreignLinker atomic.Pointer[ForeignLinker]

	strings    internTable
	constants  constantTable
	roster     roster
	watched    []watchedSlot
	faults     faultPrototypes
	tiers      tiers
	unloading  unloading
	restored   restored
	workspaces regcode.Workspaces
	// ReferenceHandler is unparked when a collection has cleared references.
	ReferenceHandler atomic.Pointer[Thread]
	mapsFiles        atomic.Bool
	hashSeeds        atomic.Uint32
	defined          atomic.Int64
}

// New makes a VM with its service actors and no threads.
func New(config Config) (*VM, error) {
	if _, replayable := config.Dispatcher.(*actors.Deterministic); replayable {
		config.Heap.Collector = heap.Serial // the others have goroutines that no dispatcher schedules
	}
	h, err := heap.New(config.Heap)
	if err != nil {
		return nil, err
	}
	if config.Memory == nil {
		config.Memory = func(b heap.Base) jmm.Memory { return jmm.Host{Base: b} }
	}
	config.Classes.Injected, config.Classes.Guard = injectedFields, new(guard)
	vm := &VM{
		Heap: h, Area: classloader.NewArea(h, config.Classes), config: config, direct: config.Memory(h.Base).Direct(),
		fromGo: regcode.NewBoundary(), fromCode: regcode.NewBoundary(), fromExit: regcode.NewBoundary(),
		natives: map[*classloader.Class][]Native{},
	}
	vm.strings.roots = map[string]heap.Root{}
	vm.constants.values = map[constantKey]constant{}
	system := actors.NewSystem(config.Dispatcher, config.Log, config.Crash)
	vm.mainMemory = jmm.SpawnMainMemory(system, h)
	vm.Coordinator = safepoint.SpawnCoordinator(system, safepoint.Config{
		Heap: h, Roots: vm, MainMemory: vm.mainMemory.Address,
		Collected: vm.collected, Metaspace: vm.Area.Bytes, Report: config.Pause, ReportConcurrent: config.Concurrent, ReportStall: config.Stall,
	})
	vm.Coordinator.World.Delay = config.HandshakeDelay
	vm.services.System, vm.services.Heap = system, h
	vm.services.MainMemory, vm.services.Coordinator = vm.mainMemory.Address, vm.Coordinator
	return vm, nil
}

// Release describes the class library.
func (vm *VM) Release() *release.Release { return &vm.config.Release }

// Dispatcher owns the VM's time.
func (vm *VM) Dispatcher() actors.Dispatcher { return vm.config.Dispatcher }

// WallClock is the time of day. It follows the system's clock, unless the dispatcher's time is virtual.
func (vm *VM) WallClock() time.Time {
	if virtual, is := vm.config.Dispatcher.(*actors.Deterministic); is {
		return time.Unix(0, 0).Add(virtual.Now())
	}
	return time.Now()
}

// Halt stops the world for good, and closes stopped once it has. Any goroutine may call it.
func (vm *VM) Halt(stopped chan<- struct{}) { vm.Coordinator.Send(actors.Halt{Stopped: stopped}) }

// Close frees a VM whose threads have gone.
func (vm *VM) Close() error {
	vm.Coordinator.Stop()
	vm.mainMemory.Stop()
	vm.services.System.Close()
	return errors.Join(vm.tiers.close(), vm.services.Stacks.Close(), vm.Heap.Close())
}

// injectedFields are the fields that the VM adds to library classes that do not declare them.
func injectedFields(class string) []classfile.Member {
	const object = "Ljava/lang/Object;"
	switch class {
	case "java/lang/Class":
		return []classfile.Member{
			{Name: "vmClass", Descriptor: "I"}, {Name: "protectionDomain", Descriptor: object}, {Name: "signers", Descriptor: object},
			{Name: "modifiers", Descriptor: "C"}, {Name: "vmSuper", Descriptor: object},
		}
	case "java/lang/ClassLoader":
		return []classfile.Member{{Name: "vmLoader", Descriptor: "I"}, {Name: "vmGroup", Descriptor: object}}
	case "java/lang/Module":
		return []classfile.Member{{Name: "vmModule", Descriptor: "I"}}
	case "java/lang/Thread":
		return []classfile.Member{{Name: "vmScopedValues", Descriptor: object}}
	case "java/lang/invoke/MemberName", "java/lang/invoke/ResolvedMethodName":
		return []classfile.Member{{Name: "vmTarget", Descriptor: "I"}}
	}
	return nil
}
