// Package regcode owns the register code that both the interpreter and the compiler read,
// its translation from bytecode, and its analysis.
//
// Bytecode spends most of its instructions on moving values to and from the operand stack. In register
// code those become operands, which halves the interpreter's dispatches. Synchronized methods, native
// methods and subroutines are spelled out here too, so that nothing later treats them specially.
//
// A register holds 64 bits. The upper half of an int, a float or a reference is always zero.
package regcode
