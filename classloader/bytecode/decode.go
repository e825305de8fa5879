package bytecode

import (
	"encoding/binary"
	"iter"
)

// Instruction is an instruction in normal form: wide is folded in, xload_n and xstore_n are xload and xstore,
// iconst_n and bipush are Sipush, ldc_w and ldc2_w are Ldc, goto_w and jsr_w are Goto and Jsr.
type Instruction struct {
	Op     Op
	Raw    Op // the first byte
	Length int
	Index  int   // of a local or a pool entry
	Value  int32 // a constant (also of lconst, fconst, dconst), iinc's delta, newarray's type, dimensions, invokeinterface's count
	Target int   // the absolute bci of a branch or of a switch's default; not checked
}

// Error says why bytes are not an instruction.
type Error string

func (e Error) Error() string { return string(e) }

// The errors of Decode.
const (
	ErrOpcode    Error = "Bad instruction"
	ErrTruncated Error = "Instruction runs past the end of the code"
	ErrWide      Error = "Bad wide instruction"
	ErrSwitch    Error = "Bad bounds in switch"
	ErrReserved  Error = "Reserved operand bytes must be zero"
)

// length is the size of an instruction, or of its start if the size varies.
func (f form) length() int {
	switch f {
	case byteValue, local, bytePool:
		return 2
	case shortValue, increment, pool, branch:
		return 3
	case poolCount, prefix:
		return 4
	case poolCountZero, farBranch:
		return 5
	default:
		return 1
	}
}

func u2(b []byte) int   { return int(binary.BigEndian.Uint16(b)) }
func s2(b []byte) int32 { return int32(int16(binary.BigEndian.Uint16(b))) }
func s4(b []byte) int32 { return int32(binary.BigEndian.Uint32(b)) }

// Decode reads the instruction at bci.
func Decode(code []byte, bci int) (in Instruction, err error) {
	err = in.Decode(code, bci)
	return in, err
}

// Decode is the function Decode in place, which saves copying the result.
func (in *Instruction) Decode(code []byte, bci int) (err error) {
	*in = Instruction{}
	if bci < 0 || bci >= len(code) {
		return ErrTruncated
	}
	b := code[bci:]
	r := &table[b[0]]
	in.Op, in.Raw, in.Length = Op(b[0]), Op(b[0]), r.form.length()
	if in.Length > len(b) {
		return ErrTruncated
	}
	if r.normal != Nop {
		in.Op = r.normal
	}
	switch r.form {
	case undefined:
		err = ErrOpcode
	case plain:
	case impliedValue:
		in.Value = int32(r.implied)
	case impliedLocal:
		in.Index = int(r.implied)
	case byteValue:
		in.Value = int32(int8(b[1]))
	case shortValue:
		in.Value = s2(b[1:])
	case local, bytePool:
		in.Index = int(b[1])
	case increment:
		in.Index, in.Value = int(b[1]), int32(int8(b[2]))
	case pool:
		in.Index = u2(b[1:])
	case poolCount:
		in.Index, in.Value = u2(b[1:]), int32(b[3])
	case poolCountZero:
		in.Index, in.Value = u2(b[1:]), int32(b[3])
		if b[4] != 0 || in.Op == Invokedynamic && b[3] != 0 {
			err = ErrReserved
		}
	case branch:
		in.Target = bci + int(s2(b[1:]))
	case farBranch:
		in.Target = bci + int(s4(b[1:]))
	case cases:
		var s switchTable
		s, err = readSwitch(code, bci)
		in.Length, in.Target = s.length, bci+s.otherwise
	case prefix:
		err = in.widen(b)
	}
	return err
}

func (in *Instruction) widen(b []byte) error {
	in.Op, in.Index = Op(b[1]), u2(b[2:])
	if in.Op != Iinc {
		if table[in.Op].form != local {
			return ErrWide
		}
		return nil
	}
	if in.Length += 2; in.Length > len(b) {
		return ErrTruncated
	}
	in.Value = s2(b[4:])
	return nil
}

type switchTable struct {
	length, otherwise int
	low               int32 // a tableswitch's first key
	rows              []byte
}

// Padding is the bytes between the switch opcode at bci and its aligned operands.
func Padding(code []byte, bci int) []byte { return code[bci+1 : min(len(code), (bci+4)&^3)] }

func readSwitch(code []byte, bci int) (s switchTable, err error) {
	b := code[bci+1+len(Padding(code, bci)):]
	dense, header := Op(code[bci]) == Tableswitch, 8
	if dense {
		header = 12
	}
	if len(b) < header {
		return s, ErrTruncated
	}
	size := 8 * int64(s4(b[4:]))
	if dense {
		s.low = s4(b[4:])
		size = 4 * (int64(s4(b[8:])) - int64(s.low) + 1)
	}
	switch {
	case size < 0 || dense && size == 0:
		return s, ErrSwitch
	case size > int64(len(b)-header):
		return s, ErrTruncated
	}
	s.otherwise, s.rows = int(s4(b)), b[header:][:size]
	s.length = len(code) - bci - len(b) + header + len(s.rows)
	return s, nil
}

// Cases yields the key and absolute target of each case of the switch at bci, and nothing for any other bytes.
func Cases(code []byte, bci int) iter.Seq2[int32, int] {
	return func(yield func(int32, int) bool) {
		if bci < 0 || bci >= len(code) || table[code[bci]].form != cases {
			return
		}
		s, _ := readSwitch(code, bci) // a malformed switch has no rows
		for key, rows := s.low, s.rows; len(rows) > 0; key, rows = key+1, rows[4:] {
			if Op(code[bci]) == Lookupswitch {
				key, rows = s4(rows), rows[4:]
			}
			if !yield(key, bci+int(s4(rows))) {
				return
			}
		}
	}
}

// Targets yields every bci that the instruction at bci names: a branch's target, or a switch's default and cases.
func (in Instruction) Targets(code []byte, bci int) iter.Seq[int] {
	return func(yield func(int) bool) {
		if !in.Op.HasTarget() || !yield(in.Target) {
			return
		}
		for _, target := range Cases(code, bci) {
			if !yield(target) {
				return
			}
		}
	}
}
