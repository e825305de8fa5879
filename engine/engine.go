package engine

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"go.uber.org/zap/zapcore"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/classloader/classpath"
	"actorjvm/classloader/jimage"
	"actorjvm/engine/lang"
	"actorjvm/engine/management"
	"actorjvm/engine/shortcut"
	"actorjvm/engine/startup"
	"actorjvm/engine/system"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/safepoint/pauselog"
)

// VM is a Java virtual machine that runs one program.
type VM struct {
	options    Options
	jdk        JDK
	assertions lang.Assertions

	image    *jimage.Image
	machine  *vm.VM
	lang     *lang.Library
	system   *system.System
	maker    *startup.Maker // only in a VM that makes a snapshot
	beans    *management.Beans
	log      *pauselog.Log
	classLog classLog
	trace    *bufio.Writer
	// resources are closed last to first.
	resources []io.Closer

	outputs outputs

	started, seekingMain atomic.Bool
	running              sync.Mutex // held by Run and by Close
	closed               bool
	// ended has the first outcome, and crashed the first panic, which may come during the halt.
	ended   chan outcome
	crashed chan error
	// unstoppable is set if threads may still be using the VM's memory.
	unstoppable bool
}

// New finds the JDK, opens the logs and reserves the heap. It runs no Java code.
func New(options Options) (*VM, error) {
	v := &VM{ended: make(chan outcome, 1), crashed: make(chan error, 1), outputs: newOutputs()}
	if err := v.open(options); err != nil {
		return nil, errors.Join(err, v.Close())
	}
	return v, nil
}

func (v *VM) open(options Options) (err error) {
	if v.options, err = options.withDefaults(); err != nil {
		return err
	}
	o := &v.options
	if o.Mode, err = possibleMode(o.Mode); err != nil {
		return err
	}
	o.Stdout, o.Stderr = v.outputs.guard(o.Stdout), v.outputs.guard(o.Stderr)
	if v.assertions, err = lang.ParseAssertions(o.Assertions); err != nil {
		return err
	}
	if v.jdk, err = FindJDK(o.JavaHome); err != nil {
		return err
	}
	image, err := jimage.Open(v.jdk.imagePath())
	if err != nil {
		return fmt.Errorf("%s is not a usable JDK: %w", v.jdk.Home, err)
	}
	v.image = image
	bootPath := classpath.New(o.BootClassPath)
	v.system = system.New(system.Config{Stdin: o.Stdin, Stdout: o.Stdout, Stderr: o.Stderr, Image: image, ImagePath: v.jdk.imagePath()})
	v.resources = append(v.resources, image, bootPath, v.system)

	logOptions := pauselog.Options{Stdout: o.Stdout, Stderr: o.Stderr, Collector: o.Collector.Name(), RegionSize: uint64(heap.RegionSize(o.MaxHeap))}
	if v.log, err = pauselog.Open(o.Logs, logOptions); err != nil {
		return err
	}
	v.classLog.open(o.Stdout, o.VerboseClass)
	v.openBeans(o.Collector.Name())
	v.machine, err = v.newMachine(vm.Config{
		Heap: heap.Config{
			Max: o.MaxHeap, Initial: o.InitialHeap, Young: o.YoungSize, Collector: o.Collector, Tuning: o.Tuning,
			CollectEvery: o.Debug.CollectEvery, Verify: o.Debug.VerifyAfterGC,
		},
		Classes: classloader.Config{
			Image: image, BootPath: bootPath, Verify: true,
			Parse: classfile.Options{MaxMajor: v.jdk.classVersion(), Preview: slices.Contains(o.Arguments, "--enable-preview")},
		},
		Release: v.jdk.release, StackSize: o.StackSize, MaxThreads: o.MaxThreads, Dispatcher: actors.NewParallel(o.Cores), Natives: v.natives, Pause: v.reportPause, Defined: v.reportClass,
		Shortcuts:      new(shortcut.Set).Of,
		HandshakeDelay: o.Debug.HandshakeDelay, Log: actors.NewLogger(o.Stderr, zapcore.WarnLevel), Crash: v.crash,
		Concurrent: func(phase pauselog.ConcurrentPhase) { v.log.Record(phase) }, MaxMetaspace: o.MaxMetaspace,
		Stall:       func(stall pauselog.Stall) { v.log.Record(stall) },
		OutOfMemory: v.outOfMemoryHook(),
	})
	if err != nil {
		return err
	}
	v.resources = append(v.resources, v.machine)
	return v.addCompiler()
}

// JDK is the JDK whose library the VM runs on.
func (v *VM) JDK() JDK { return v.jdk }

// Mode is how the VM runs bytecode. On a processor that it has no compiler for, that is Interpreted.
func (v *VM) Mode() Mode { return v.options.Mode }

func (v *VM) reportPause(pause pauselog.Pause) {
	if v.beans.Record(v.machine, pause); v.log.Enabled() {
		v.log.Record(pause)
	}
	if v.options.OnPause != nil {
		v.options.OnPause(pause)
	}
}
