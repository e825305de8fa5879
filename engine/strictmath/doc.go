// Package strictmath computes the functions of java.lang.StrictMath, whose specification demands the very bits that
// the algorithms of fdlibm 5.3 give. Package math promises no particular bits, and its results differ between CPUs.
//
// The coefficients, the thresholds and the order of the operations therefore must not change. Nor may the compiler
// fuse a product with a sum, which skips a rounding: every product that feeds a sum goes through mul.
package strictmath
