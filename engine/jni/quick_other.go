//go:build race || !amd64

package jni

// canBeQuick is false. Under the race detector, every Go function calls the runtime.
const canBeQuick = false

func findRoutines(*quickRoutines) {}

func callInPlace(*outgoing) { panic("jni: no code is quick in this build") }
