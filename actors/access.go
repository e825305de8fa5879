package actors

import (
	"sync/atomic"
	"time"

	"actorjvm/heap"
)

// Mode is the ordering of an access, as in java.lang.invoke.VarHandle.
type Mode uint8

// Access modes, weakest first.
const (
	Plain Mode = iota
	Opaque
	Acquire
	Release
	Volatile
)

func (m Mode) String() string {
	return [...]string{"plain", "opaque", "acquire", "release", "volatile"}[m]
}

// Acquires reports whether a read or a fence in this mode is an acquire.
func (m Mode) Acquires() bool { return m == Acquire || m == Volatile }

// Releases reports whether a write or a fence in this mode is a release.
func (m Mode) Releases() bool { return m == Release || m == Volatile }

// Variable is a field or an element. Negative offsets name what the VM keeps for an object, such as its monitor.
type Variable struct {
	Object heap.Ref
	// Class tells apart the objects that have one address in different executions.
	Class  heap.ClassID
	Offset heap.Offset
}

// The variables that the VM keeps for an object.
const (
	MonitorOffset heap.Offset = -1 - iota
	WaitSetOffset
	PermitOffset // of a thread, for park
	WakeUpOffset // of a thread, for wait
	StartOffset  // of a thread; writing a number there begins the thread of that number
	ClassOffset  // of a class, for its initialisation
	StepOffset   // it has no value, and only orders the steps that threads take on a wait set or a lock
)

// Op is what an action does.
type Op uint8

// The actions of the memory model, and then what else a thread that is being explored can tell main memory.
const (
	Read Op = iota
	Write
	Update // a read and a write in one
	Fence
	Freeze // the end of a constructor that has set a final field of Object
	Join   // waits for the end of the threads with lower numbers

	Choose // asks for a number below Value
	Spin   // the thread loops for ever without an action
	GiveUp // the thread has passed a bound
	Quit   // the thread ends the program, with a failure unless Value is zero
	End    // the reply starts the next execution
)

func (op Op) String() string {
	return [...]string{"read", "write", "update", "fence", "freeze", "join", "choose", "spin", "give up", "quit", "end"}[op]
}

// IsAccess reports whether the action is on a Variable.
func (op Op) IsAccess() bool { return op <= Update }

// Traits qualify an action.
type Traits uint16

// The traits.
const (
	Reference  Traits = 1 << iota // the variable holds references
	Final                         // the variable is a final instance field
	SecondHalf                    // of a plain read of a long or a double
	Blocking                      // an update that waits until it can succeed
	Newborn                       // the value written is an object that this execution made
	Immediate                     // no other thread gets a turn before the action
	Fresh                         // an access that is in the synchronization order, like a volatile one, but synchronizes only as its mode does
	Wakeable                      // a blocking update that may give up for no reason
	Daemon                        // the start of a thread that does not keep the program alive
)

// Site is a place in a program, in the terms of whoever runs it.
type Site uint64

// Action is one step of a thread, as main memory sees it.
type Action struct {
	Thread int
	Op     Op
	Mode   Mode
	Traits Traits
	Variable
	Value uint64 // that is written
	Site  Site
}

// Indivisible reports whether an access is part of a step that the model does not look into, and so takes the newest write.
func (a *Action) Indivisible() bool { return a.Traits&(Immediate|SecondHalf) == Immediate }

// Access asks main memory to perform an action. The same struct comes back as the reply.
type Access struct {
	From *Address
	Action
	// Initial is the variable's value, in case main memory has not heard of it yet.
	Initial uint64
	// Compute is what an update makes of the value that it finds. If it declines, the update is only a read.
	Compute func(found uint64) (next uint64, writes bool)
	// State is a hash of all that is private to the thread, or zero. It shows when a loop makes no progress.
	State uint64
	// Steering is like State, but has only what decides the thread's course.
	Steering uint64
	// Timeout, unless it is zero, is how long a blocking update waits.
	Timeout time.Duration

	Found uint64
	// Superseded says that a write has been ordered before one that came earlier.
	Superseded bool
	// Abandoned tells the thread to unwind and send End.
	Abandoned bool
}

// Deadline is when the Timeout of a request that is made now expires. Ten years stand for any longer time.
func (a *Access) Deadline(now time.Duration) time.Duration {
	const longestWait = 10 * 365 * 24 * time.Hour
	return now + min(a.Timeout, longestWait)
}

// Execute asks main memory to run the threads that it explores once.
type Execute struct{}

// Flush carries a working memory's buffered writes to main memory, and then the access that needs them there, if any.
// Main memory fills in Access.Found and sets Done: the sender keeps its turn meanwhile.
type Flush struct {
	Sender   int // numbers the working memories of a VM
	Buffered []Buffered
	Access   *Access

	Done atomic.Bool
}

// Buffered is a plain write, or a Freeze.
type Buffered struct {
	Op Op
	Variable
	Old, Value uint64
}
