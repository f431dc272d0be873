package libm

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"sync"
)

// halfPiParts holds π/2 as the sum of ever more parts of 33 bits, each with what is then left.
var halfPiParts = [...]wide{
	{1.57079632673412561417e+00, 6.07710050650619224932e-11},
	{6.07710050630396597660e-11, 2.02226624879595063154e-21},
	{2.02226624871116645580e-21, 8.47842766036889956997e-32},
}

// reduce takes the nearest multiple of π/2 from x. It uses further parts of π/2 only where many digits cancel.
func reduce(x float64) (rest wide, quadrant int) {
	switch {
	case top(x) <= 0x3fe921fb:
		return narrow(x), 0
	case top(x) > 0x413921fb:
		fraction, quadrant := quarterTurns(math.Abs(x))
		return signedLike(x, inChunks(fraction, top(x)>>20-1023), quadrant)
	}
	quadrant = int(mul(math.Abs(x), 2/math.Pi) + 0.5)
	n := float64(quadrant)
	head, tail := math.Abs(x)-mul(n, halfPiParts[0].high), mul(n, halfPiParts[0].low)
	for i, tolerated := range [...]int{16, 49} {
		if top(x)>>20-top(head-tail)>>20 <= tolerated {
			break
		}
		before, part := head, mul(n, halfPiParts[i+1].high)
		head -= part
		tail = mul(n, halfPiParts[i+1].low) - ((before - head) - part)
	}
	high := head - tail
	return signedLike(x, wide{high, (head - high) - tail}, quadrant)
}

func signedLike(x float64, rest wide, quadrant int) (wide, int) {
	if x < 0 {
		return rest.negated(), -quadrant
	}
	return rest, quadrant
}

// inChunks multiplies by π/2 as fdlibm does, in chunks of 24 bits that are aligned by the argument's exponent.
// It adds the product of the first chunks last, so the high part may be rounded twice.
func inChunks(fraction wide, exponent int) wide {
	const firstOfHalfPi = 1.57079625129699707031
	bitsInChunk := 24 - (exponent+1)%24
	chunk := math.Ldexp(math.Trunc(math.Ldexp(fraction.high, bitsInChunk)), -bitsInChunk)
	whole, first := fraction.times(wideHalfPi), mul(chunk, firstOfHalfPi)
	high := first + whole.minus(narrow(first)).high
	return wide{high, whole.minus(narrow(high)).high}
}

// quarterTurns divides by π/2, as Payne and Hanek do: it multiplies by just those bits of 2/π that matter modulo 4.
func quarterTurns(x float64) (rest wide, quadrant int) {
	digits := math.Float64bits(x)&(1<<52-1) | 1<<52
	first := top(x)>>20 - 1075 - 2 + 64*wholeWords
	table, shift := twoOverPi()[first/64:], uint(first%64)
	window := func(i int) uint64 { return table[i]<<shift | table[i+1]>>(64-shift) }

	// The product has two bits before its point.
	fromLow, low := bits.Mul64(digits, window(2))
	fromMiddle, middle := bits.Mul64(digits, window(1))
	middle, carry := bits.Add64(middle, fromLow, 0)
	high := digits*window(0) + fromMiddle + carry

	quadrant = int((high + 1<<61) >> 62)
	fraction := int64(high<<2) >> 2
	const lower = 1<<32 - 1
	rest = sumOf(mul(float64(fraction>>32), 0x1p-30), mul(float64(fraction&lower), 0x1p-62)).
		plus(sumOf(mul(float64(middle>>32), 0x1p-94), mul(float64(middle&lower), 0x1p-126))).
		plus(narrow(mul(float64(low), 0x1p-190)))
	return rest, quadrant
}

// wholeWords is how many words of twoOverPi lie before the point.
const wholeWords = 1

// twoOverPi has enough bits for the largest float64. They come from Machin's formula.
var twoOverPi = sync.OnceValue(func() (words []uint64) {
	const count, guard = 21, 64
	const precision = 64*(count-wholeWords) + guard
	arccot := func(n int64) *big.Int {
		sum, power := new(big.Int), new(big.Int).Lsh(big.NewInt(1), precision)
		power.Quo(power, big.NewInt(n))
		for k := int64(1); power.Sign() != 0; k += 2 {
			sum.Add(sum, new(big.Int).Quo(power, big.NewInt(k)))
			power.Quo(power, big.NewInt(-n*n))
		}
		return sum
	}
	halfPi := new(big.Int).Sub(new(big.Int).Lsh(arccot(5), 3), new(big.Int).Lsh(arccot(239), 1))
	inverse := new(big.Int).Lsh(big.NewInt(1), 2*precision-guard)
	bytes := inverse.Quo(inverse, halfPi).FillBytes(make([]byte, 8*count))
	for word := range slices.Chunk(bytes, 8) {
		words = append(words, binary.BigEndian.Uint64(word))
	}
	return words
})
