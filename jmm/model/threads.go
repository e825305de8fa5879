package model

// MaxThreads is the most threads in one execution.
const MaxThreads = 32

// Threads is a set of an execution's threads.
type Threads uint32

// AllThreads has every one.
const AllThreads Threads = 1<<MaxThreads - 1

// With is the set with one more thread.
func (s Threads) With(thread int) Threads { return s | 1<<thread }

// Has reports whether a thread is in the set.
func (s Threads) Has(thread int) bool { return s.With(thread) == s }
