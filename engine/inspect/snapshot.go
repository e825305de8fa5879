package inspect

import (
	"cmp"
	"slices"

	"actorjvm/classloader"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/threads"
)

// Thread is a thread as it was during a pause. Its handles belong to the thread that asked.
type Thread struct {
	Object  vm.Handle
	ID      int64
	State   threads.State
	Virtual bool
	// Wanted is the monitor that the thread is blocked on or waits in, or else the object that it is parked for, or null.
	Wanted vm.Handle
	// Owner is the thread that has Wanted, if one does.
	Owner      *Thread
	Contention vm.Contention

	// The rest is there only after Snapshot.Detail.
	InNative bool
	Frames   []vm.Frame
	Monitors []Monitor
	// Synchronizers is there only after Snapshot.FindSynchronizers.
	Synchronizers []vm.Handle

	live *vm.Thread
}

// Snapshot is every live thread. Its methods may be called only in the pause in which it was taken.
type Snapshot struct {
	Threads []*Thread

	asker    *vm.Thread
	byObject map[heap.Ref]*Thread
	// ownable is AbstractOwnableSynchronizer, or nil if nothing has loaded it.
	ownable *classloader.Class
}

// Take stops the world and hands a snapshot to use, which must not allocate in the heap or block.
func Take(t *vm.Thread, use func(*Snapshot)) {
	t.StopTheWorld("ThreadDump", func() {
		s := &Snapshot{
			asker: t, byObject: map[heap.Ref]*Thread{},
			ownable: t.VM.Area.Boot.Loaded("java/util/concurrent/locks/AbstractOwnableSynchronizer"),
		}
		for _, live := range t.VM.Threads() {
			if isVisible(live, t) {
				s.add(live)
			}
		}
		slices.SortFunc(s.Threads, func(a, b *Thread) int { return cmp.Compare(a.ID, b.ID) })
		s.findOwners()
		use(s)
	})
}

// isVisible hides from a program that is being checked the threads that are no part of it.
func isVisible(other, asker *vm.Thread) bool {
	return other.Self != heap.Null && (other.Supervised() || !asker.Supervised())
}

func (s *Snapshot) add(live *vm.Thread) {
	t, state, wanted := s.asker, live.State(), live.Monitor()
	switch state {
	case threads.Parked, threads.TimedParked:
		wanted = vm.Field[heap.Ref](t, live.Self, "parkBlocker")
	case threads.Runnable:
		wanted = heap.Null // it may be waiting for a class's initialisation, whose lock is the VM's own
	}
	live.SettleContention()
	thread := &Thread{
		Object: t.Keep(live.Self), ID: ID(t, live.Self), State: state, Virtual: live.IsVirtual(),
		Wanted: t.Keep(wanted), Contention: live.Contention, live: live,
	}
	s.Threads, s.byObject[live.Self] = append(s.Threads, thread), thread
}

// ID is the id of a java.lang.Thread.
func ID(t *vm.Thread, thread heap.Ref) int64 { return vm.Field[int64](t, thread, "tid") }

// IsParked reports whether the thread is in LockSupport.park.
func (t *Thread) IsParked() bool { return t.State == threads.Parked || t.State == threads.TimedParked }

// Of finds the thread of a java.lang.Thread, or gives nil.
func (s *Snapshot) Of(object heap.Ref) *Thread { return s.byObject[object] }

// PlatformThreads makes a Thread[] of the live threads that are not virtual.
func PlatformThreads(t *vm.Thread) (heap.Ref, error) {
	var live []vm.Handle
	t.InspectThreads(func() {
		for _, other := range t.VM.Threads() {
			if isVisible(other, t) && !other.IsVirtual() {
				live = append(live, t.Keep(other.Self))
			}
		}
	})
	return build.Array("java/lang/Thread", live, build.Kept)(t)
}
