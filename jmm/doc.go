// Package jmm owns the main-memory actor, its monitors, the seam through which the engine reaches shared memory,
// and the working memories behind it. Below it, model says which executions are legal, explore finds them all,
// sample draws one, race finds its data races, and litmus has the tests' formats.
package jmm
