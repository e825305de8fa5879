// Package threads owns the thread actor: its stack, its TLAB, its locks, and every way in which it blocks.
//
// The actor's Receive resumes a coroutine that runs Java code. The coroutine yields when it needs a
// message, so a blocked Java thread is an idle mailbox. Unless a method says otherwise, only the
// thread's own coroutine calls it.
package threads
