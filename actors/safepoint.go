package actors

import (
	"fmt"

	"actorjvm/heap"
)

// PauseNumber counts the stops of the world, from 1.
type PauseNumber uint64

// Collect asks the coordinator for a collection. The reply is Done.
type Collect struct {
	From    *Address
	Request heap.Request
	Cause   string // empty for a failed allocation
	// Collections is how many the sender knew of. If there have been more, a failed allocation just retries.
	Collections uint64

	OutOfMemory bool
}

// Operation asks the coordinator to run Work while the world is stopped. The reply is Done.
type Operation struct {
	From *Address // nil for no reply
	Name string
	Work func()
}

// Halt stops the world for good, and then closes Stopped.
type Halt struct{ Stopped chan<- struct{} }

// Done answers Collect and Operation.
type Done struct{}

// Stop asks a running thread, or main memory, to stop.
type Stop struct {
	Pause PauseNumber
	From  *Address
}

// Stopped answers Stop.
type Stopped struct {
	Pause PauseNumber
	// Thread and From are nil when main memory answers.
	Thread Locatable
	From   *Address
}

// Locatable is a thread that can say where it is. It is asked only while the world is stopped.
type Locatable interface {
	// Place's frame may be put into words until the next pause. It is nil if the thread has none.
	Place() (thread string, frame fmt.Stringer)
}

// Resume tells a thread that the pause that held it up is over.
type Resume struct{}
