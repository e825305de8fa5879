// Package inspect takes snapshots of threads: their stacks, the locks that they hold and want, and the
// deadlocks among them. The management beans and the thread dump are both made from these.
package inspect
