package zlibnative

import (
	"hash"
	"slices"
	"sync"
)

const (
	largestWindowBits = 15
	largestWindow     = 1 << largestWindowBits
	endOfBlock        = 256
)

// inflater reads RFC 1951. Go's own reader will not do: it holds output back until a block ends, cannot go on once its
// input has run out, and does not say what is wrong. zlib's ways in all three decide which events a stream emits.
type inflater struct {
	bitReader
	wrapper
	// step reads the next piece. It changes nothing else if the bits run short. It is nil at the end of the stream.
	step        func()
	isLastBlock bool

	// history ends with the latest output, of which the last unsent bytes have yet to go out.
	history []byte
	unsent  int
	isFull  bool
	// checksum is nil in a raw stream.
	checksum hash.Hash32
	size     uint32

	progress progress
}

func newInflater(format string, windowBits int) *inflater {
	z := &inflater{wrapper: wrapper{format: format, windowBits: windowBits}}
	z.begin()
	return z
}

func (z *inflater) renewed() codec { return newInflater(z.format, z.windowBits) }

func (z *inflater) process(in, out []byte, mode flush) progress {
	z.progress = progress{}
	p := &z.progress
	for z.send(out); z.unsent == 0 && p.Fault == nil && p.Unmodelled == ""; z.send(out) {
		if z.step == nil {
			if p.Read -= z.giveBack(p.Read); !z.startsAnotherMember(in[p.Read:]) {
				break
			}
			z.begin()
		}
		p.Read += z.fill(in[p.Read:])
		before := z.bitReader
		if z.step(); z.isShort {
			if z.bitReader = before; mode == finish && !z.isFull {
				p.Fault = new(unexpectedEnd)
			}
			break
		}
	}
	if z.unsent > 0 {
		p.Read -= z.giveBack(p.Read)
	}
	p.WorkMs = inflateMs * float64(p.Written)
	return *p
}

func (z *inflater) send(out []byte) {
	count := copy(out[z.progress.Written:], z.history[len(z.history)-z.unsent:])
	z.progress.Written, z.unsent = z.progress.Written+count, z.unsent-count
	z.isFull = z.progress.Written == len(out)
	if z.unsent == 0 && len(z.history) > 4*largestWindow {
		z.sumUp()
		z.history = slices.Delete(z.history, 0, len(z.history)-largestWindow)
		z.summed = largestWindow
	}
}

func (z *inflater) fail(message string) {
	z.progress.Fault = &fault{Errno: -3, Code: "Z_DATA_ERROR", Message: message, IsInBody: z.isInBody}
}

func (z *inflater) blockHeader() {
	isLast, kind := z.take(1) == 1, z.take(2)
	if z.isShort {
		return
	}
	switch z.isLastBlock = isLast; kind {
	case 0:
		z.skipToByte()
		z.step = z.storedHeader
	case 1:
		z.readSymbols(fixedCodes())
	case 2:
		z.step = z.dynamicHeader
	default:
		z.fail("invalid block type")
	}
}

func (z *inflater) endBlock() {
	if z.step = z.blockHeader; z.isLastBlock {
		z.skipToByte()
		z.readTrailer()
	}
}

// repeat reads so many fields of a width, and then goes on.
func (z *inflater) repeat(count, width int, each func(index, value int), then func()) {
	if count == 0 {
		then()
		return
	}
	index := 0
	z.step = func() {
		if value := z.take(width); !z.isShort {
			each(index, value)
			if index++; index == count {
				then()
			}
		}
	}
}

func (z *inflater) storedHeader() {
	switch length, complement := z.take(16), z.take(16); {
	case z.isShort:
	case length != complement^0xffff:
		z.fail("invalid stored block lengths")
	default:
		z.repeat(length, 8, func(_, value int) { z.history, z.unsent = append(z.history, byte(value)), 1 }, z.endBlock)
	}
}

var fixedCodes = sync.OnceValues(func() (literals, distances *prefixCode) {
	run := func(length, count int) []int { return slices.Repeat([]int{length}, count) }
	literals, _ = newPrefixCode(slices.Concat(run(8, 144), run(9, 112), run(7, 24), run(8, 8)), false)
	distances, _ = newPrefixCode(run(5, 32), false)
	return literals, distances
})

var lengthOrder = [...]int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

const mostLiterals, mostDistances = 286, 30

func (z *inflater) dynamicHeader() {
	switch literals, distances, given := 257+z.take(5), 1+z.take(5), 4+z.take(4); {
	case z.isShort:
	case literals > mostLiterals || distances > mostDistances:
		z.fail("too many length or distance symbols")
	default:
		lengths := make([]int, len(lengthOrder))
		z.repeat(given, 3, func(i, length int) { lengths[lengthOrder[i]] = length }, func() {
			if code, ok := newPrefixCode(lengths, false); ok {
				z.readLengths(code, literals, literals+distances)
			} else {
				z.fail("invalid code lengths set")
			}
		})
	}
}

// readLengths reads those of the literals' code and of the distances' code, which form one list.
func (z *inflater) readLengths(code *prefixCode, literals, all int) {
	var lengths []int
	z.step = func() {
		length, count := max(z.symbol(code), 0), 1
		repeatsLast := length == 16
		switch length {
		case 16:
			count = 3 + z.take(2)
		case 17:
			length, count = 0, 3+z.take(3)
		case 18:
			length, count = 0, 11+z.take(7)
		}
		switch {
		case z.isShort:
			return
		case repeatsLast && len(lengths) == 0, len(lengths)+count > all:
			z.fail("invalid bit length repeat")
			return
		case repeatsLast:
			length = lengths[len(lengths)-1]
		}
		if lengths = append(lengths, slices.Repeat([]int{length}, count)...); len(lengths) == all {
			z.useLengths(lengths[:literals], lengths[literals:])
		}
	}
}

func (z *inflater) useLengths(ofLiterals, ofDistances []int) {
	literals, hasLiterals := newPrefixCode(ofLiterals, true)
	switch distances, hasDistances := newPrefixCode(ofDistances, true); {
	case ofLiterals[endOfBlock] == 0:
		z.fail("invalid code -- missing end-of-block")
	case !hasLiterals:
		z.fail("invalid literal/lengths set")
	case !hasDistances:
		z.fail("invalid distances set")
	default:
		z.readSymbols(literals, distances)
	}
}

func (z *inflater) readSymbols(literals, distances *prefixCode) {
	z.step = func() {
		switch symbol := z.symbol(literals); {
		case z.isShort:
		case symbol < 0 || symbol >= mostLiterals:
			z.fail("invalid literal/length code")
		case symbol < endOfBlock:
			z.history, z.unsent = append(z.history, byte(symbol)), 1
		case symbol == endOfBlock:
			z.endBlock()
		case symbol == mostLiterals-1:
			z.match(258, distances)
		default:
			z.match(3+z.ranged(symbol-endOfBlock-1, 4), distances)
		}
	}
}

// ranged reads the extra bits of a length or a distance. After the first two groups of symbols, each has one bit more.
func (z *inflater) ranged(symbol, group int) int {
	if symbol < group {
		return symbol
	}
	extra := symbol/group - 1
	return (group+symbol%group)<<extra + z.take(extra)
}

func (z *inflater) match(length int, distances *prefixCode) {
	symbol := z.symbol(distances)
	if !z.isShort && (symbol < 0 || symbol >= mostDistances) {
		z.fail("invalid distance code")
		return
	}
	switch distance := 1 + z.ranged(symbol, 2); {
	case z.isShort:
	case distance > len(z.history):
		// zlib looks at the distance only once it has room for the match.
		z.step = func() {
			if z.isShort = z.isFull; !z.isFull {
				z.fail("invalid distance too far back")
			}
		}
	case distance > z.window:
		// Whether zlib notices depends on where its buffers end.
		z.progress.Unmodelled = "compressed data that reaches back further than windowBits allows"
	default:
		for range length {
			z.history = append(z.history, z.history[len(z.history)-distance])
		}
		z.unsent = length
	}
}
