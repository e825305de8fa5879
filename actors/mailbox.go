package actors

import (
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/asynkron/protoactor-go/actor"
)

// Address is an actor as its senders see it.
type Address struct {
	system *System
	pid    *actor.PID
	box    mailbox
}

// Send posts a message. A service may handle it before Send returns.
func (a *Address) Send(message any) { a.system.root.Send(a.pid, message) }

// Stop ends the actor after the messages that it has.
func (a *Address) Stop() { a.system.root.Stop(a.pid) }

// ExpectMail keeps the core until so many messages wait, or for about as long as a running actor takes to answer.
// Only the actor calls it.
func (a *Address) ExpectMail(messages int) {
	const spins = 100
	for i := 0; i < spins && int(a.box.waiting.Load()) < messages; i++ {
		Relax()
	}
}

// EndTurn makes the actor queue behind the others after its current message. Only the actor calls it.
func (a *Address) EndTurn() { a.box.turnEnded = true }

// HoldPlace says that the actor is about to wait for something that is none of its own doing.
// That earns it neither the priority of a thread that has woken nor a fresh turn. Only the actor calls it.
func (a *Address) HoldPlace() { a.box.holdsPlace = true }

// Hurry says whether a pause would wait for the actor's next message, which then goes ahead of other actors'.
// Only the actor calls it.
func (a *Address) Hurry(hurried bool) { a.box.hurried = hurried }

type letter struct {
	message any
	system  bool
}

// mailbox is a protoactor mailbox that a Dispatcher drains one message at a time.
// System messages keep their place in line, so stopping an actor loses none.
type mailbox struct {
	system  *System
	invoker actor.MessageInvoker
	// preempt asks a thread to return to its mailbox soon. It is nil for a service.
	preempt func()

	mu        sync.Mutex
	letters   Queue[letter]
	scheduled bool
	waiting   atomic.Int32

	turnEnded, holdsPlace, hurried bool
	// These are guarded by the dispatcher. A thread is busy from its first whole turn until it next blocks.
	ticks int // of the current turn
	busy  bool
	began time.Duration // the current turn, if the thread is busy
}

func (m *mailbox) PostUserMessage(message any)   { m.post(letter{message, false}) }
func (m *mailbox) PostSystemMessage(message any) { m.post(letter{message, true}) }
func (m *mailbox) UserMessageCount() int         { return int(m.waiting.Load()) }
func (m *mailbox) Start()                        {}

func (m *mailbox) RegisterHandlers(invoker actor.MessageInvoker, _ actor.Dispatcher) {
	m.invoker = invoker
}

func (m *mailbox) post(l letter) {
	m.mu.Lock()
	m.letters.Push(l)
	m.waiting.Add(1)
	wasIdle := !m.scheduled
	m.scheduled = true
	m.mu.Unlock()
	if wasIdle {
		m.system.Dispatcher.ready(m)
	}
}

// settle makes an empty mailbox idle, and reports whether it was empty.
func (m *mailbox) settle() bool {
	if m.waiting.Load() > 0 {
		return false
	}
	m.mu.Lock()
	m.scheduled = m.letters.Len() > 0
	idle := !m.scheduled
	m.mu.Unlock()
	return idle
}

// step handles one message of a mailbox that is not empty. A panic is a VM bug: nothing is restarted.
func (m *mailbox) step() {
	m.mu.Lock()
	l := m.letters.Pop()
	m.waiting.Add(-1)
	m.mu.Unlock()
	defer func() {
		if reason := recover(); reason != nil {
			m.system.Crash(reason, debug.Stack())
		}
	}()
	if l.system {
		m.invoker.InvokeSystemMessage(l.message)
	} else {
		m.invoker.InvokeUserMessage(l.message)
	}
}
