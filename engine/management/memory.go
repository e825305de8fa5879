package management

import (
	"slices"
	"sync/atomic"

	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/safepoint/pauselog"
)

// pool is a part of memory.
type pool int

const (
	eden pool = iota
	survivor
	old
	metaspace
	poolCount
)

func (p pool) in(u pauselog.Usage) pauselog.Space {
	return [...]pauselog.Space{u.Eden, u.Survivor, u.Old, u.Metaspace}[p]
}

func allPools() []pool { return []pool{eden, survivor, old, metaspace} }

// manager is what looks after some pools. The collectors come first.
type manager int

const (
	youngCollector manager = iota
	oldCollector
	metaspaceManager
	managerCount

	collectorCount = metaspaceManager
)

func (m manager) pools() []pool {
	return [...][]pool{{eden, survivor}, {eden, survivor, old}, {metaspace}}[m]
}

func allManagers() []manager { return []manager{youngCollector, oldCollector, metaspaceManager} }

// names are those of HotSpot's collector of the same name, since monitoring tools look for them.
func (b *Beans) names() ([poolCount]string, [managerCount]string) {
	pools, managers := [poolCount]string{"Eden Space", "Survivor Space", "Tenured Gen"}, [managerCount]string{"Copy", "MarkSweepCompact"}
	switch b.config.Collector {
	case pauselog.Parallel:
		pools, managers = [poolCount]string{"PS Eden Space", "PS Survivor Space", "PS Old Gen"}, [managerCount]string{"PS Scavenge", "PS MarkSweep"}
	case pauselog.CMS:
		pools, managers = [poolCount]string{"Par Eden Space", "Par Survivor Space", "CMS Old Gen"}, [managerCount]string{"ParNew", "ConcurrentMarkSweep"}
	case pauselog.G1:
		pools = [poolCount]string{"G1 Eden Space", "G1 Survivor Space", "G1 Old Gen"}
		managers = [managerCount]string{"G1 Young Generation", "G1 Old Generation"}
	}
	pools[metaspace], managers[metaspaceManager] = "Metaspace", "Metaspace Manager"
	return pools, managers
}

// undefined is a size or a threshold that does not apply.
const undefined = int64(-1)

// bean makes an object the first time that it is asked for. Its constructor takes its name and then more.
func bean(root *atomic.Uint32, class, name, descriptor string, more ...uint64) build.Maker {
	return func(t *vm.Thread) (heap.Ref, error) {
		if root.Load() == 0 {
			object, err := t.NewString(name)
			if err == nil {
				object, err = t.Construct(class, descriptor, append([]uint64{vm.Bits(object)}, more...)...)
			}
			if err != nil {
				return heap.Null, err
			}
			if made := t.VM.Heap.NewRoot(object); !root.CompareAndSwap(0, uint32(made)) {
				t.VM.Heap.FreeRoot(made)
			}
		}
		return t.VM.Heap.Deref(heap.Root(root.Load())), nil
	}
}

func (b *Beans) poolBean(p pool) build.Maker {
	names, _ := b.names()
	return bean(&b.pools[p], "sun/management/MemoryPoolImpl", names[p], "(Ljava/lang/String;ZJJ)V",
		vm.Bits(p != metaspace), vm.Bits(undefined), vm.Bits(undefined))
}

func (b *Beans) managerBean(m manager) build.Maker {
	const extended = "com/sun/management/internal/GarbageCollectorExtImpl"
	return func(t *vm.Thread) (heap.Ref, error) {
		_, names := b.names()
		class := "sun/management/GarbageCollectorImpl"
		if m == metaspaceManager {
			class = "sun/management/MemoryManagerImpl"
		} else if found, _ := t.VM.Area.FindBootClass(t, extended); found != nil { // its module may have been left out
			class = extended
		}
		return bean(&b.managers[m], class, names[m], "(Ljava/lang/String;)V")(t)
	}
}

// indexOf finds the root that holds a bean.
func indexOf(t *vm.Thread, roots []atomic.Uint32, object heap.Ref) int {
	for i := range roots {
		if root := heap.Root(roots[i].Load()); root != 0 && t.VM.Heap.Deref(root) == object {
			return i
		}
	}
	return 0
}

func (b *Beans) poolOf(t *vm.Thread, object heap.Ref) pool {
	return pool(indexOf(t, b.pools[:], object))
}

func (b *Beans) managerOf(t *vm.Thread, object heap.Ref) manager {
	return manager(indexOf(t, b.managers[:], object))
}

func (b *Beans) poolBeans(pools []pool) build.Maker {
	return build.Array("java/lang/management/MemoryPoolMXBean", pools, b.poolBean)
}

func (b *Beans) managerBeans(managers []manager) build.Maker {
	return build.Array("java/lang/management/MemoryManagerMXBean", managers, b.managerBean)
}

func (b *Beans) poolsOf(t *vm.Thread, this heap.Ref) (heap.Ref, error) {
	return b.poolBeans(b.managerOf(t, this).pools())(t)
}

const usageClass = "java/lang/management/MemoryUsage"

func usage(initial int64, s pauselog.Space, most int64) build.Maker {
	used, committed := int64(s.Used), int64(max(s.Used, s.Capacity))
	if most != undefined {
		used, committed = min(used, most), min(committed, most)
	}
	return build.Object(usageClass, build.Value("init", initial), build.Value("used", used), build.Value("committed", committed), build.Value("max", most))
}

// poolUsage gives only the old generation a limit, which is the heap's: the generations share it.
func poolUsage(p pool, s pauselog.Space) build.Maker {
	return func(t *vm.Thread) (heap.Ref, error) {
		if p == old {
			return usage(undefined, s, int64(t.VM.Heap.Max()))(t)
		}
		return usage(undefined, s, undefined)(t)
	}
}

func (b *Beans) memoryNatives() []vm.Native {
	return []vm.Native{
		vm.Func0("getMemoryPools0", b.poolBeans(allPools())),
		vm.Func0("getMemoryManagers0", b.managerBeans(allManagers())),
		vm.Func2("getMemoryUsage0", func(t *vm.Thread, _ heap.Ref, ofHeap bool) (heap.Ref, error) {
			if !ofHeap {
				return poolUsage(metaspace, currentUsage(t).Metaspace)(t)
			}
			total := t.VM.Heap.Usage().Total()
			return usage(int64(b.config.InitialHeap), pauselog.Space{Used: uint64(total.Used), Capacity: uint64(total.Capacity)}, int64(t.VM.Heap.Max()))(t)
		}),
		vm.Proc2("setVerboseGC", func(_ *vm.Thread, _ heap.Ref, on bool) error {
			if on == b.config.VerboseGC {
				return nil
			}
			return vm.Throw("UnsupportedOperationException", "ajvm's pause logs are chosen at launch, with -Xlog")
		}),
	}
}

func (b *Beans) poolNatives() []vm.Native {
	measure := func(name string, read func(*vm.Thread, pool) pauselog.Space) vm.Native {
		return vm.Func1(name, func(t *vm.Thread, this heap.Ref) (heap.Ref, error) {
			p := b.poolOf(t, this)
			return poolUsage(p, read(t, p))(t)
		})
	}
	return []vm.Native{
		measure("getUsage0", func(t *vm.Thread, p pool) pauselog.Space { return p.in(currentUsage(t)) }),
		measure("getPeakUsage0", func(t *vm.Thread, p pool) pauselog.Space { return b.recall(t).peaks[p] }),
		vm.Func1("getCollectionUsage0", func(t *vm.Thread, this heap.Ref) (heap.Ref, error) {
			if p := b.poolOf(t, this); p != metaspace {
				return poolUsage(p, b.recall(t).collected[p])(t)
			}
			return heap.Null, nil
		}),
		vm.Proc1("resetPeakUsage0", func(t *vm.Thread, this heap.Ref) error {
			p := b.poolOf(t, this)
			b.recall(t)
			b.mu.Lock()
			defer b.mu.Unlock()
			b.history.peaks[p] = pauselog.Space{}
			return nil
		}),
		vm.Func1("getMemoryManagers0", func(t *vm.Thread, this heap.Ref) (heap.Ref, error) {
			p := b.poolOf(t, this)
			return b.managerBeans(slices.DeleteFunc(allManagers(), func(m manager) bool { return !slices.Contains(m.pools(), p) }))(t)
		}),
	}
}
