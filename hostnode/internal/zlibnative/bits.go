package zlibnative

// mostBitsOfStep is more than the longest piece of a deflate stream, which is a match of 48 bits.
const mostBitsOfStep = 56

// bitReader holds the next bits of a stream, lowest first.
type bitReader struct {
	bits  uint64
	count int
	// isShort means that more were asked for than there are. What has been read since then is of no use.
	isShort bool
}

// fill returns how many bytes it has taken.
func (b *bitReader) fill(in []byte) (taken int) {
	for ; taken < len(in) && b.count <= mostBitsOfStep; taken++ {
		b.bits |= uint64(in[taken]) << b.count
		b.count += 8
	}
	return taken
}

// giveBack drops up to so many whole bytes from the far end, and returns how many.
func (b *bitReader) giveBack(most int) int {
	count := min(b.count/8, most)
	b.count -= 8 * count
	b.bits &= 1<<b.count - 1
	return count
}

func (b *bitReader) take(count int) int {
	if count > b.count {
		b.isShort = true
		return 0
	}
	value := b.bits & (1<<count - 1)
	b.bits, b.count = b.bits>>count, b.count-count
	return int(value)
}

func (b *bitReader) skipToByte() { b.take(b.count % 8) }

const longestCode = 15

// prefixCode is a canonical Huffman code.
type prefixCode struct {
	// counts holds how many codes there are of each length, and symbols is in the order of the codes.
	counts  [longestCode + 1]int
	symbols []int
	longest int
}

// newPrefixCode takes each symbol's length. Like zlib, it allows an incomplete code only if that has no symbol, or
// with mayBeSingle just one.
func newPrefixCode(lengths []int, mayBeSingle bool) (code *prefixCode, ok bool) {
	code = &prefixCode{}
	unused := 1
	for length := 1; length <= longestCode; length++ {
		for symbol, own := range lengths {
			if own == length {
				code.symbols, code.longest = append(code.symbols, symbol), length
				code.counts[length]++
			}
		}
		if unused = 2*unused - code.counts[length]; unused < 0 {
			return nil, false
		}
	}
	return code, unused == 0 || code.longest == 0 || mayBeSingle && code.longest == 1
}

// symbol returns -1 for bits that are no code.
func (b *bitReader) symbol(code *prefixCode) int {
	// rank counts from the first code of the present length, and shorter is how many codes come before that.
	rank, shorter := 0, 0
	for length := 1; length <= max(code.longest, 1); length++ {
		if rank = 2*rank + b.take(1); rank < code.counts[length] {
			return code.symbols[shorter+rank]
		}
		rank, shorter = rank-code.counts[length], shorter+code.counts[length]
	}
	return -1
}
