package strictmath

import "math"

// Large arguments are reduced by Payne and Hanek's method: multiply by 2/π in fixed point, using only those digits of
// 2/π that affect the quadrant and the leading bits of the fraction, then multiply the fraction by π/2.

const (
	digitBits = 24
	digitMask = 1<<digitBits - 1
	// fractionDigits is how many significant digits the fraction must have.
	fractionDigits = 5
	// maxDigits leaves room for cancellation: no float64 is within 2^-62 of a multiple of π/2.
	maxDigits = 16
)

// twoOverPi is the fraction of 2/π, three bytes a digit.
const twoOverPi = "" +
	"\xA2\xF9\x83\x6E\x4E\x44\x15\x29\xFC\x27\x57\xD1\xF5\x34\xDD\xC0\xDB\x62\x95\x99\x3C\x43\x90\x41\xFE\x51\x63" +
	"\xAB\xDE\xBB\xC5\x61\xB7\x24\x6E\x3A\x42\x4D\xD2\xE0\x06\x49\x2E\xEA\x09\xD1\x92\x1C\xFE\x1D\xEB\x1C\xB1\x29" +
	"\xA7\x3E\xE8\x82\x35\xF5\x2E\xBB\x44\x84\xE9\x9C\x70\x26\xB4\x5F\x7E\x41\x39\x91\xD6\x39\x83\x53\x39\xF4\x9C" +
	"\x84\x5F\x8B\xBD\xF9\x28\x3B\x1F\xF8\x97\xFF\xDE\x05\x98\x0F\xEF\x2F\x11\x8B\x5A\x0A\x6D\x1F\x6D\x36\x7E\xCF" +
	"\x27\xCB\x09\xB7\x4F\x46\x3F\x66\x9E\x5F\xEA\x2D\x75\x27\xBA\xC7\xEB\xE5\xF1\x7B\x3D\x07\x39\xF7\x8A\x52\x92" +
	"\xEA\x6B\xFB\x5F\xB1\x1F\x8D\x5D\x08\x56\x03\x30\x46\xFC\x7B\x6B\xAB\xF0\xCF\xBC\x20\x9A\xF4\x36\x1D\xA9\xE3" +
	"\x91\x61\x5E\xE6\x1B\x08\x65\x99\x85\x5F\x14\xA0\x68\x40\x8D\xFF\xD8\x80\x4D\x73\x27\x31\x06\x06\x15\x56\xCA" +
	"\x73\xA8\xC9\x60\xE2\x7B\xC0\x8C\x6B"

func twoOverPiDigit(i int) int64 {
	if i < 0 {
		return 0
	}
	return int64(twoOverPi[3*i])<<16 | int64(twoOverPi[3*i+1])<<8 | int64(twoOverPi[3*i+2])
}

// A fixedPoint is the number whose digit i, most significant first, has the weight 2^(exponent - 24i).
type fixedPoint struct {
	digits   []int64
	exponent int
}

// timesTwoOverPi fills digits with x * 2/π, leaving out multiples of 8.
func timesTwoOverPi(x float64, digits []int64) fixedPoint {
	mantissa := int64(math.Float64bits(x)&(1<<52-1) | 1<<52)
	pieces := [...]int64{mantissa >> 29, mantissa >> 5 & digitMask, mantissa << 19 & digitMask}
	exponent := high(x).exponent() - (digitBits - 1) // of the first piece
	skipped := max((exponent-3)/digitBits, 0)

	var carry int64
	for i := len(digits) - 1; i > 0; i-- {
		for j, piece := range pieces {
			carry += piece * twoOverPiDigit(skipped+i-1-j)
		}
		digits[i], carry = carry&digitMask, carry>>digitBits
	}
	digits[0] = carry & digitMask
	return fixedPoint{digits, exponent - digitBits*skipped}
}

// bit returns the bit of weight 2^power.
func (f fixedPoint) bit(power int) int {
	i := (f.exponent - power + digitBits - 1) / digitBits
	return int(f.digits[i]>>(power-f.exponent+digitBits*i)) & 1
}

// negate takes the two's complement, which turns the fraction into one minus itself.
func (f fixedPoint) negate() {
	var borrow int64
	for i := len(f.digits) - 1; i >= 0; i-- {
		borrow -= f.digits[i]
		f.digits[i], borrow = borrow&digitMask, borrow>>digitBits
	}
}

// fraction clears the integer part and returns the rest without its leading zero digits.
func (f fixedPoint) fraction() fixedPoint {
	for len(f.digits) > 0 {
		if f.exponent > -digitBits {
			f.digits[0] &= 1<<max(-f.exponent, 0) - 1
		}
		if f.digits[0] != 0 {
			break
		}
		f = fixedPoint{f.digits[1:], f.exponent - digitBits}
	}
	return f
}

func (f fixedPoint) timesHalfPi() angle {
	halfPiPieces := [...]float64{ // 24 bits each, so that the products are exact
		1.57079625129699707031e+00, 7.54978941586159635335e-08, 5.39030252995776476554e-15,
		3.28200341580791294123e-22, 1.27065575308067607349e-29,
	}
	var terms [maxDigits]float64
	for i := range f.digits {
		for k, piece := range halfPiPieces[:min(i+1, len(halfPiPieces))] {
			terms[i] += mul(scale(piece, f.exponent-digitBits*(i-k)), float64(f.digits[i-k]))
		}
	}
	var a angle
	for i := len(f.digits) - 1; i >= 0; i-- {
		a.head += terms[i]
	}
	a.tail = terms[0] - a.head
	for _, term := range terms[1:len(f.digits)] {
		a.tail += term
	}
	return a
}

func reduceLarge(x float64) (quadrant int, a angle) {
	var digits [maxDigits]int64
	for count := fractionDigits + 1; ; {
		product := timesTwoOverPi(x, digits[:count])
		roundUp := product.bit(-1)
		quadrant = 2*product.bit(1) + product.bit(0) + roundUp
		if roundUp == 1 {
			product.negate()
		}
		fraction := product.fraction()
		if missing := fractionDigits - len(fraction.digits); missing > 0 {
			count += missing
			continue
		}
		a = fraction.timesHalfPi()
		if roundUp == 1 {
			a = a.negated()
		}
		return quadrant, a
	}
}
