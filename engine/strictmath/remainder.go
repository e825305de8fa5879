package strictmath

import "math"

// Remainder returns the IEEE 754 remainder of x/y. It is exact, so every correct method gives the same bits.
func Remainder(x, y float64) float64 { return math.Remainder(x, y) }
