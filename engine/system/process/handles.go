package process

import (
	"bytes"
	"os"
	"os/user"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"actorjvm/engine/lang/build"
	"actorjvm/engine/system/bridge"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// The library tells a process from a later one with its pid by the start time, in milliseconds. Zero matches any.

func handleNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("initNative"),
		vm.Constant("getCurrentPid0", int64(os.Getpid())),
		vm.Func1("isAlive0", func(t *vm.Thread, pid int64) (int64, error) {
			if s, found := find(t, pid, 0); found {
				return s.started, nil
			}
			return -1, nil
		}),
		vm.Func2("parent0", func(t *vm.Thread, pid, started int64) (int64, error) {
			if s, found := find(t, pid, started); found {
				return s.parent, nil
			}
			return -1, nil
		}),
		vm.Func3("destroy0", destroy),
		vm.Func4("getProcessPids0", listChildren),
	}
}

// status is what /proc/PID/stat says of a process.
type status struct {
	pid, parent, started int64
	cpu                  time.Duration
}

// tick is USER_HZ, which Linux fixes.
const tick = 10 * time.Millisecond

func procFile(pid int64, name string) string {
	return "/proc/" + strconv.FormatInt(pid, 10) + "/" + name
}

// bootTime is in milliseconds, or zero if it is unknown.
func bootTime() int64 {
	data, _ := os.ReadFile("/proc/stat")
	_, rest, _ := strings.Cut(string(data), "\nbtime ")
	line, _, _ := strings.Cut(rest, "\n")
	seconds, _ := strconv.ParseInt(line, 10, 64)
	return seconds * 1000
}

func readStatus(pid, booted int64) (s status, found bool) {
	const state, parent, userTime, systemTime, startTime = 3, 4, 14, 15, 22 // the columns in proc(5)
	data, err := os.ReadFile(procFile(pid, "stat"))
	columns := strings.Fields(string(data[bytes.LastIndexByte(data, ')')+1:])) // the name before it may hold anything
	if err != nil || len(columns) <= startTime-state {
		return s, false
	}
	column := func(i int) int64 {
		n, _ := strconv.ParseInt(columns[i-state], 10, 64)
		return n
	}
	return status{
		pid: pid, parent: column(parent), started: booted + column(startTime)*tick.Milliseconds(),
		cpu: time.Duration(column(userTime)+column(systemTime)) * tick,
	}, true
}

func find(t *vm.Thread, pid, started int64) (s status, found bool) {
	t.Outside(func() { s, found = readStatus(pid, bootTime()) })
	return s, found && (started == 0 || started == s.started)
}

func destroy(t *vm.Thread, pid, started int64, forcibly bool) (bool, error) {
	signal := unix.SIGTERM
	if forcibly {
		signal = unix.SIGKILL
	}
	_, found := find(t, pid, started)
	return found && unix.Kill(int(pid), signal) == nil, nil
}

// listChildren lists every process if parent is zero. It counts those that do not fit as well. Two of the arrays may be null.
func listChildren(t *vm.Thread, parent int64, pids, parents, starts heap.Ref) (int32, error) {
	arrays := [...]vm.Handle{t.Keep(pids), t.Keep(parents), t.Keep(starts)}
	children, err := bridge.Outside(t, func() (children []status, err error) {
		entries, err := os.ReadDir("/proc")
		booted := bootTime()
		for _, entry := range entries {
			if pid, err := strconv.ParseInt(entry.Name(), 10, 64); err == nil {
				if s, found := readStatus(pid, booted); found && (parent == 0 || s.parent == parent) {
					children = append(children, s)
				}
			}
		}
		return children, err
	})
	for i, s := range children {
		for j, value := range [...]int64{s.pid, s.parent, s.started} {
			if array := arrays[j].Get(); array != heap.Null && int32(i) < t.Length(array) {
				vm.SetElement(t, array, int32(i), value)
			}
		}
	}
	return int32(len(children)), bridge.Exception("RuntimeException", err)
}

// describe fills in what can be learnt about a process, and leaves the rest of an Info as it is.
func describe(t *vm.Thread, info heap.Ref, pid int64) error {
	kept := t.Keep(info)
	s, found := find(t, pid, 0)
	if !found {
		return nil
	}
	var owner, program string
	var words []string
	t.Outside(func() { owner, program, words = identify(pid) })
	text := func(name, value string) build.Field {
		if value == "" {
			return build.Made(name, build.Null)
		}
		return build.Made(name, build.String(value))
	}
	arguments := build.Null
	if len(words) > 0 {
		arguments = build.Strings(words)
	}
	_, err := build.Fill(t, kept.Get(), build.Value("startTime", s.started), build.Value("totalTime", s.cpu.Nanoseconds()),
		text("user", owner), text("command", program), text("commandLine", strings.Join(append([]string{program}, words...), " ")),
		build.Made("arguments", arguments))
	return err
}

func identify(pid int64) (owner, program string, arguments []string) {
	var stat unix.Stat_t
	if unix.Stat(procFile(pid, ""), &stat) == nil {
		if u, err := user.LookupId(strconv.FormatUint(uint64(stat.Uid), 10)); err == nil {
			owner = u.Username
		}
	}
	line, _ := os.ReadFile(procFile(pid, "cmdline")) // another user's may be hidden
	words := strings.Split(strings.TrimSuffix(string(line), "\x00"), "\x00")
	program, err := os.Readlink(procFile(pid, "exe"))
	if err != nil {
		program = words[0]
	}
	return owner, program, words[1:]
}
