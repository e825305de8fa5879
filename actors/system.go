package actors

import (
	"log/slog"
	"sync"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	cmap "github.com/orcaman/concurrent-map"
	"go.uber.org/zap"
	"go.uber.org/zap/exp/zapslog"
)

// Dispatcher decides which actor runs, and owns time.
type Dispatcher interface {
	// Now is a monotonic clock.
	Now() time.Duration
	// NewAlarm makes an alarm that sends Timeout.
	NewAlarm(to *Address) Alarm
	// Block runs a call that may wait for the outside world, within the actor's current message.
	Block(a *Address, call func())
	// Crowded reports whether some thread is waiting for its turn.
	Crowded() bool
	// SetAside spares the threads that wait for another turn a futile one during a pause. Restore ends that.
	SetAside()
	Restore()

	ready(*mailbox)
}

// Alarm sends its actor a Timeout once.
type Alarm interface {
	Reset(after time.Duration) bool
	Stop() bool
}

// System is one VM's actors.
type System struct {
	Dispatcher Dispatcher
	// Crash is told of a panic in any actor.
	Crash func(reason any, stack []byte)

	actors *actor.ActorSystem
	root   *actor.RootContext
}

// With its default of 32 shards in each of 1,024 maps, the registry takes milliseconds to make.
var shrinkRegistry sync.Once

// NewSystem starts an actor system.
func NewSystem(d Dispatcher, log *zap.Logger, crash func(reason any, stack []byte)) *System {
	shrinkRegistry.Do(func() { cmap.SHARD_COUNT = 1 })
	actors := actor.NewActorSystem(actor.WithLoggerFactory(func(*actor.ActorSystem) *slog.Logger {
		return slog.New(zapslog.NewHandler(log.Core()))
	}))
	return &System{Dispatcher: d, Crash: crash, actors: actors, root: actors.Root}
}

// Close ends the system. Its actors should have stopped.
func (s *System) Close() { s.actors.Shutdown() }

// NewService makes the address of an actor that never blocks, and so may run on its senders' goroutines.
func (s *System) NewService() *Address { return s.NewThread(nil) }

// NewThread makes the address of an actor that computes for as long as it likes, until preempt is called.
func (s *System) NewThread(preempt func()) *Address {
	a := &Address{system: s}
	a.box.system, a.box.preempt = s, preempt
	return a
}

// Spawn puts an actor behind a new address. Nothing may be sent there before it returns.
func (a *Address) Spawn(receiver actor.Actor) {
	a.Prepare(receiver)
	a.Release()
}

// Prepare is the costly half of Spawn. The actor gets no message, not even its first, until Release.
func (a *Address) Prepare(receiver actor.Actor) {
	a.box.scheduled = true
	a.pid = a.system.root.Spawn(actor.PropsFromProducer(
		func() actor.Actor { return receiver },
		actor.WithMailbox(func() actor.Mailbox { return &a.box }),
	))
}

// Release lets a prepared actor start.
func (a *Address) Release() { a.system.Dispatcher.ready(&a.box) }
