// Package management has the natives behind the platform's management beans: those of sun.management
// and com.sun.management. It learns of collections from the coordinator's pause events.
package management

import (
	"os"
	"sync"
	"sync/atomic"
	"time"

	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/safepoint/pauselog"
)

// Config is what the beans are told about their VM.
type Config struct {
	Collector          pauselog.Collector
	Arguments          []string
	Cores, InitialHeap int
	// VerboseClass is the switch of -verbose:class.
	VerboseClass *atomic.Bool
	VerboseGC    bool
	// SpawnService starts a daemon thread in the system group.
	SpawnService func(machine *vm.VM, name string, task func(*vm.Thread) error) error
}

// Beans is the state of one VM's beans.
type Beans struct {
	config  Config
	started time.Time

	mu      sync.Mutex
	history history
	notices notices
	loads   loads

	// The objects that stand for the pools and the collectors.
	pools    [poolCount]atomic.Uint32
	managers [managerCount]atomic.Uint32

	cpuTimeOff, allocationOff atomic.Bool
}

// New makes the beans' state, and starts the clock of the VM's uptime.
func New(config Config) *Beans { return &Beans{config: config, started: time.Now(), loads: loads{}} }

// Natives lists the natives of a class.
func (b *Beans) Natives(class string) []vm.Native {
	switch class {
	case "sun/management/VMManagementImpl":
		return b.vmNatives()
	case "sun/management/ClassLoadingImpl":
		return []vm.Native{switching("setVerboseClass", b.config.VerboseClass.Store)}
	case "sun/management/ThreadImpl":
		return b.threadNatives()
	case "sun/management/MemoryImpl":
		return b.memoryNatives()
	case "sun/management/MemoryPoolImpl":
		return b.poolNatives()
	case "sun/management/MemoryManagerImpl":
		return []vm.Native{vm.Func1("getMemoryPools0", b.poolsOf)}
	case "sun/management/GarbageCollectorImpl":
		return b.collectorNatives()
	case "com/sun/management/internal/GarbageCollectorExtImpl":
		return []vm.Native{vm.Proc3("setNotificationEnabled", b.listen)}
	case "com/sun/management/internal/GcInfoBuilder":
		return b.infoNatives()
	case "com/sun/management/internal/OperatingSystemImpl":
		return b.systemNatives()
	case "com/sun/management/internal/Flag":
		return b.flagNatives()
	case "com/sun/management/internal/HotSpotDiagnostic":
		return []vm.Native{vm.Proc3("dumpHeap0", dumpHeap)}
	case "jdk/internal/vm/ThreadSnapshot":
		return []vm.Native{vm.Func1("create", snapshotOf)}
	case "sun/rmi/transport/GC":
		return []vm.Native{vm.Func0("maxObjectInspectionAge", b.sinceOldCollection)}
	case "jdk/internal/platform/CgroupMetrics":
		return containerNatives()
	}
	return nil
}

// attribute declares an instance native that has no arguments and cannot fail.
func attribute[T vm.Value](name string, read func(*vm.Thread) T) vm.Native {
	return vm.Func1(name, func(t *vm.Thread, _ heap.Ref) (T, error) { return read(t), nil })
}

// switching declares a static native that sets a switch.
func switching(name string, set func(bool)) vm.Native {
	return vm.Proc1(name, func(_ *vm.Thread, on bool) error {
		set(on)
		return nil
	})
}

func (b *Beans) vmNatives() []vm.Native {
	return []vm.Native{
		vm.Func0("getVersion0", build.String("4.0")),
		vm.Proc0("initOptionalSupportFields", declareSupport),
		vm.Func1("getVmArguments0", func(t *vm.Thread, _ heap.Ref) (heap.Ref, error) { return build.Strings(b.config.Arguments)(t) }),
		attribute("getProcessId", func(*vm.Thread) int32 { return int32(os.Getpid()) }),
		attribute("getAvailableProcessors", func(*vm.Thread) int32 { return int32(b.config.Cores) }),
		attribute("getStartupTime", func(*vm.Thread) int64 { return b.started.UnixMilli() }),
		attribute("getUptime0", func(*vm.Thread) int64 { return time.Since(b.started).Milliseconds() }),

		attribute("getTotalThreadCount", func(t *vm.Thread) int64 { return int64(t.VM.Census().Started) }),
		attribute("getLiveThreadCount", func(t *vm.Thread) int32 { return int32(t.VM.Census().Live) }),
		attribute("getPeakThreadCount", func(t *vm.Thread) int32 { return int32(t.VM.Census().Peak) }),
		attribute("getDaemonThreadCount", func(t *vm.Thread) int32 { return int32(t.VM.Census().Daemons) }),
		attribute("isThreadContentionMonitoringEnabled", func(t *vm.Thread) bool { return t.VM.TimesContention() }),
		attribute("isThreadCpuTimeEnabled", func(*vm.Thread) bool { return !b.cpuTimeOff.Load() }),
		attribute("isThreadAllocatedMemoryEnabled", func(*vm.Thread) bool { return !b.allocationOff.Load() }),

		attribute("getTotalClassCount", func(t *vm.Thread) int64 { return t.VM.DefinedClasses() }),
		attribute("getUnloadedClassCount", unloadedClasses),
		attribute("getLoadedClassSize", func(t *vm.Thread) int64 { return int64(t.VM.Area.Bytes()) }),
		attribute("getVerboseClass", func(*vm.Thread) bool { return b.config.VerboseClass.Load() }),
		attribute("getVerboseGC", func(*vm.Thread) bool { return b.config.VerboseGC }),

		attribute("getSafepointCount", func(t *vm.Thread) int64 { return b.recall(t).pauses }),
		attribute("getSafepointSyncTime", func(t *vm.Thread) int64 { return b.recall(t).stopping.Milliseconds() }),
		attribute("getTotalSafepointTime", func(t *vm.Thread) int64 { return b.recall(t).paused.Milliseconds() }),
		attribute("getTotalApplicationNonStoppedTime", func(t *vm.Thread) int64 { return (time.Since(b.started) - b.recall(t).paused).Milliseconds() }),
	}
}

func declareSupport(t *vm.Thread) error {
	class := t.VM.Area.Boot.Loaded("sun/management/VMManagementImpl")
	for _, feature := range [...]string{
		"threadContentionMonitoring", "currentThreadCpuTime", "otherThreadCpuTime", "objectMonitorUsage", "synchronizerUsage",
		"threadAllocatedMemory", "gcNotification",
	} {
		vm.Set(t, class.Mirror, class.FieldNamed(feature+"Support").Offset, true)
	}
	return nil
}

func unloadedClasses(t *vm.Thread) (count int64) {
	t.StopTheWorld("", func() {
		count = t.VM.DefinedClasses()
		for _, class := range t.VM.Area.Classes() {
			if class.File != nil && class.Mirror != heap.Null {
				count--
			}
		}
	})
	return max(count, 0)
}
