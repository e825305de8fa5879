package management

import (
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// machineMemory reads a size from sysinfo(2).
func machineMemory(field func(*unix.Sysinfo_t) uint64) func(*vm.Thread) int64 {
	return func(*vm.Thread) int64 {
		var info unix.Sysinfo_t
		if unix.Sysinfo(&info) != nil {
			return undefined
		}
		return int64(field(&info)) * int64(info.Unit)
	}
}

func totalMemory(i *unix.Sysinfo_t) uint64 { return i.Totalram }
func totalSwap(i *unix.Sysinfo_t) uint64   { return i.Totalswap }

func (b *Beans) systemNatives() []vm.Native {
	processors := func(*vm.Thread) int32 { return int32(max(len(processorTicks())-1, 1)) }
	return []vm.Native{
		vm.Nothing("initialize0"),
		attribute("getTotalMemorySize0", machineMemory(totalMemory)),
		attribute("getFreeMemorySize0", machineMemory(func(i *unix.Sysinfo_t) uint64 { return i.Freeram })),
		attribute("getTotalSwapSpaceSize0", machineMemory(totalSwap)),
		attribute("getFreeSwapSpaceSize0", machineMemory(func(i *unix.Sysinfo_t) uint64 { return i.Freeswap })),
		attribute("getCommittedVirtualMemorySize0", addressSpace),
		attribute("getOpenFileDescriptorCount0", func(*vm.Thread) int64 {
			entries, _ := os.ReadDir("/proc/self/fd")
			return int64(len(entries) - 1) // one is the directory's own, and without /proc the count is undefined
		}),
		attribute("getMaxFileDescriptorCount0", func(*vm.Thread) int64 {
			var limit unix.Rlimit
			if unix.Getrlimit(unix.RLIMIT_NOFILE, &limit) != nil {
				return undefined
			}
			return int64(limit.Cur)
		}),
		attribute("getProcessCpuTime0", func(*vm.Thread) int64 { return int64(processTime()) }),
		attribute("getHostConfiguredCpuCount0", processors), attribute("getHostOnlineCpuCount0", processors),
		attribute("getHostTotalCpuTicks0", func(*vm.Thread) int64 { return int64(processorTicks()["cpu"].total) }),
		attribute("getCpuLoad0", func(*vm.Thread) float64 { return b.load("cpu", processorTicks()["cpu"]) }),
		vm.Func2("getSingleCpuLoad0", func(_ *vm.Thread, _ heap.Ref, number int32) (float64, error) {
			name := "cpu" + strconv.Itoa(int(number))
			return b.load(name, processorTicks()[name]), nil
		}),
		attribute("getProcessCpuLoad0", func(*vm.Thread) float64 {
			return b.load("process", ticks{processTime(), time.Since(b.started) * time.Duration(runtime.NumCPU())})
		}),
	}
}

// containerNatives leave the reading of control groups to the library.
func containerNatives() []vm.Native {
	return []vm.Native{
		vm.Constant("isUseContainerSupport", true),
		vm.Func0("isContainerized0", func(*vm.Thread) (bool, error) {
			return slices.ContainsFunc([]string{"/.dockerenv", "/run/.containerenv"}, func(mark string) bool { return unix.Access(mark, unix.F_OK) == nil }), nil
		}),
		vm.Func0("getTotalMemorySize0", func(t *vm.Thread) (int64, error) { return machineMemory(totalMemory)(t), nil }),
		vm.Func0("getTotalSwapSize0", func(t *vm.Thread) (int64, error) { return machineMemory(totalSwap)(t), nil }),
	}
}

func addressSpace(*vm.Thread) int64 {
	text, _ := os.ReadFile("/proc/self/statm")
	first, _, _ := strings.Cut(string(text), " ")
	pages, err := strconv.ParseInt(first, 10, 64)
	if err != nil {
		return undefined
	}
	return pages * int64(os.Getpagesize())
}

func processTime() time.Duration {
	var usage unix.Rusage
	if unix.Getrusage(unix.RUSAGE_SELF, &usage) != nil {
		return time.Duration(undefined)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// ticks is the processor time that was used, and that there was.
type ticks struct{ busy, total time.Duration }

// processorTicks reads the lines of /proc/stat for all processors, "cpu", and for each.
func processorTicks() map[string]ticks {
	const tick, idle, waiting, columns = 10 * time.Millisecond, 3, 4, 8
	text, _ := os.ReadFile("/proc/stat") // without it, loads are undefined
	all := map[string]ticks{}
	for line := range strings.Lines(string(text)) {
		if fields := strings.Fields(line); strings.HasPrefix(line, "cpu") && len(fields) > columns {
			var sum ticks
			for column, field := range fields[1 : 1+columns] {
				count, _ := strconv.Atoi(field)
				if sum.total += time.Duration(count) * tick; column != idle && column != waiting {
					sum.busy += time.Duration(count) * tick
				}
			}
			all[fields[0]] = sum
		}
	}
	return all
}

// loads holds the readings that the last questions about load were answered from.
type loads map[string]ticks

// load is the share of the time since the last question that was used.
func (b *Beans) load(name string, now ticks) float64 {
	if now.total == 0 {
		return float64(undefined)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	before := b.loads[name]
	if now.total <= before.total {
		return 0
	}
	b.loads[name] = now
	return min(max(float64(now.busy-before.busy)/float64(now.total-before.total), 0), 1)
}
