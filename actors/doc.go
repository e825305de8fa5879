// Package actors owns the actor system, its three dispatchers, supervision, the zap set-up,
// and every message type, one file a conversation.
//
// Messages that are sent often are pointers to structs that the sender reuses. The sender does not
// touch such a struct between sending it and getting the reply.
package actors
