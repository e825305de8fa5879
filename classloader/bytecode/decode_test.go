package bytecode

import (
	"errors"
	"maps"
	"math/rand/v2"
	"testing"
)

func TestTableHasNoHoles(t *testing.T) {
	for code, r := range table {
		if defined := code <= int(JsrW); defined != (r.name != "") || defined != (r.form != undefined) {
			t.Errorf("row %d is %+v", code, r)
		}
	}
	for op, code := range map[Op]uint8{Bipush: 16, Iaload: 46, Pop: 87, Iinc: 132, Goto: 167, Getstatic: 178, Wide: 196, JsrW: 201} {
		if uint8(op) != code {
			t.Errorf("%v is %d, want %d", op, uint8(op), code)
		}
	}
}

func TestDecodeNormalises(t *testing.T) {
	for code, want := range map[string]Instruction{
		"\x02":                     {Op: Sipush, Value: -1},
		"\x10\x80":                 {Op: Sipush, Value: -128},
		"\x4d":                     {Op: Astore, Index: 2},
		"\x14\x01\x02":             {Op: Ldc, Index: 258},
		"\xc4\x16\x01\x00":         {Op: Lload, Index: 256},
		"\xc4\x84\x01\x00\xff\xfe": {Op: Iinc, Index: 256, Value: -2},
		"\xc8\xff\xff\xff\xff":     {Op: Goto, Target: 0},
		"\xb9\x00\x07\xc8\x00":     {Op: Invokeinterface, Index: 7, Value: 200},
	} {
		want.Raw, want.Length = Op(code[0]), len(code)
		if got, err := Decode([]byte("\x00"+code), 1); got != want || err != nil {
			t.Errorf("%x gives %+v, %v", code, got, err)
		}
	}
}

func TestDecodeRefuses(t *testing.T) {
	for code, want := range map[string]error{
		"": ErrTruncated, "\x11\x00": ErrTruncated, "\xaa": ErrTruncated, "\xca": ErrOpcode,
		"\xc4\x1a\x00\x00": ErrWide, "\xba\x00\x01\x01\x00": ErrReserved,
		"\xab\x00\x00\x00\x00\x00\x00\x00\xff\xff\xff\xff":                 ErrSwitch,
		"\xaa\x00\x00\x00\x00\x00\x00\x00\x80\x00\x00\x00\x7f\xff\xff\xff": ErrTruncated,
	} {
		if _, err := Decode([]byte(code), 0); !errors.Is(err, want) {
			t.Errorf("%x gives %v, want %v", code, err, want)
		}
	}
}

func TestCases(t *testing.T) {
	for _, code := range [][]byte{
		{0, 0, byte(Tableswitch), 0, 0, 0, 0, 9, 255, 255, 255, 255, 0, 0, 0, 0, 0, 0, 0, 20, 255, 255, 255, 254},
		{0, 0, byte(Lookupswitch), 0, 0, 0, 0, 9, 0, 0, 0, 2, 255, 255, 255, 255, 0, 0, 0, 20, 0, 0, 0, 0, 255, 255, 255, 254},
	} {
		in, err := Decode(code, 2)
		if got := maps.Collect(Cases(code, 2)); err != nil || in.Target != 11 || in.Length != len(code)-2 || !maps.Equal(got, map[int32]int{-1: 22, 0: 0}) {
			t.Errorf("%+v, %v, cases %v", in, err, got)
		}
	}
}

func TestDecodeStaysInsideTheCode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	for range 20000 {
		code := make([]byte, random.IntN(40))
		for i := range code {
			code[i] = byte(random.Uint32()) * byte(random.IntN(2))
		}
		for bci := range code {
			if in, err := Decode(code, bci); err == nil && (in.Length < 1 || bci+in.Length > len(code)) {
				t.Fatalf("%x at %d gives %+v", code, bci, in)
			}
		}
	}
}
