// Package jmm owns the main-memory actor, its monitors, the seam through which the engine reaches shared memory,
// and the working memories behind it. Its sub-packages are the memory model, the explorer and the litmus formats.
package jmm
