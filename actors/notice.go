package actors

import "sync/atomic"

// Notice is part of a message that has no reply. It tells the sender when it may use the message again.
type Notice struct{ unread atomic.Bool }

// MarkRead is the last thing that the receiver does with the message.
func (n *Notice) MarkRead() { n.unread.Store(false) }

func (n *Notice) claim() bool { return !n.unread.Swap(true) }

// Reuse gives the sender's last message if that has been read, and otherwise a new one.
func Reuse[T any, Message interface {
	*T
	claim() bool
}](last Message) Message {
	for last == nil || !last.claim() {
		last = new(T)
	}
	return last
}
