package shortcut

import (
	"encoding/binary"
	"math/big"

	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// The sizes, in ints, of the moduli that repay the conversions. Larger ones would be copied for too long.
const minModulus, maxModulus = 8, piece / 4

// modularPower is what RSA and Diffie-Hellman spend their time on. It works on copies, so pauses need not wait for it.
func modularPower(t *vm.Thread, base, exponent, modulus heap.Ref) (heap.Ref, error) {
	class := t.ClassOf(base)
	magnitude := func(number heap.Ref) []uint32 { return elements[uint32](t, refIn(t, number, "mag", "[I")) }
	// A subclass could have fields of the same names.
	if class.Name != "java/math/BigInteger" || t.ClassOf(exponent) != class || t.ClassOf(modulus) != class ||
		len(magnitude(modulus)) < minModulus || max(len(magnitude(modulus)), len(magnitude(exponent))) > maxModulus {
		return heap.Null, vm.ErrDeclined
	}
	ints := t.ClassOf(refIn(t, modulus, "mag", "[I"))
	x, y, m := toBig(magnitude(base)), toBig(magnitude(exponent)), toBig(magnitude(modulus))
	t.Outside(func() { x.Exp(x, y, m) })

	digits := x.FillBytes(make([]byte, (x.BitLen()+31)/32*4))
	array, err := t.NewArray(ints, int32(len(digits)/4))
	if err != nil {
		return heap.Null, err
	}
	for i, words := 0, elements[uint32](t, array); i < len(words); i++ {
		words[i] = binary.BigEndian.Uint32(digits[4*i:])
	}
	kept := t.Keep(array)
	power, err := t.New(class)
	if err == nil {
		vm.SetField(t, power, "mag", kept.Get())
		vm.SetField(t, power, "signum", int32(x.Sign()))
	}
	return power, err
}

func toBig(magnitude []uint32) *big.Int {
	digits := make([]byte, 0, 4*len(magnitude))
	for _, word := range magnitude {
		digits = binary.BigEndian.AppendUint32(digits, word)
	}
	return new(big.Int).SetBytes(digits)
}
