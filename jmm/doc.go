// Package jmm owns the main-memory actor, its monitors, and the seam through which
// the engine reaches shared memory.
package jmm
