package actors

import _ "unsafe" // for go:linkname

// Relax tells the processor that the caller is spinning.
func Relax() { procyield(1) }

// The runtime keeps this name linkable; Go has no public way to issue PAUSE or YIELD.
//
//go:linkname procyield runtime.procyield
func procyield(cycles uint32)
