//go:build race || !amd64

package jni

import "actorjvm/heap/mem"

// canBeQuick is false. Under the race detector, every Go function calls the runtime.
const canBeQuick = false

func findRoutines(*quickRoutines) {}

func useKeys([]mem.Addr) (publish func(*env)) { return func(*env) {} }

func callInPlace(*outgoing) { panic("jni: no code is quick in this build") }
