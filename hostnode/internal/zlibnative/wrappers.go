package zlibnative

import (
	"cmp"
	"hash/adler32"
	"hash/crc32"
	"math/bits"
)

const (
	gzipMagic     = 0x8b1f
	deflateMethod = 8
	// The flags of a gzip header, and that of a zlib header.
	hasHeaderCRC, hasExtra, hasName, hasComment, reservedFlags = 2, 4, 8, 16, 0xe0
	hasDictionary                                              = 0x20
)

func crc(initial uint32, data []byte) uint32 { return crc32.Update(initial, crc32.IEEETable, data) }

// wrapper is what an inflater knows of the header and trailer of RFC 1950 or 1952.
type wrapper struct {
	format string
	// windowBits is 0 if the header decides.
	windowBits, window int
	// isGzip says what the present member is, and beganAsGzip what the first was.
	isGzip, beganAsGzip, isInBody bool
	// headerCRC is of the header so far, and summed is how much of the history the checksum has had.
	headerCRC uint32
	summed    int
}

func (z *inflater) begin() {
	z.history, z.summed, z.size, z.isInBody, z.step = z.history[:0], 0, 0, false, z.header
	if z.window = 1 << cmp.Or(z.windowBits, largestWindowBits); z.format == "raw" {
		z.beginBody()
	}
}

func (z *inflater) beginBody() { z.step, z.isInBody = z.blockHeader, true }

// startsAnotherMember follows Node, which takes zeros behind a gzip file for padding.
func (z *inflater) startsAnotherMember(rest []byte) bool {
	return z.beganAsGzip && len(rest) > 0 && rest[0] != 0
}

func (z *inflater) header() {
	first, second := z.take(8), z.take(8)
	windowBits := 8 + first>>4
	switch z.isGzip = first|second<<8 == gzipMagic; {
	case z.isShort:
	case z.isGzip && z.format != "zlib":
		z.beganAsGzip, z.checksum, z.step = true, crc32.NewIEEE(), z.gzipFlags
	case z.format == "gzip" || (first<<8|second)%31 != 0:
		z.fail("incorrect header check")
	case first&15 != deflateMethod:
		z.fail("unknown compression method")
	case windowBits > cmp.Or(z.windowBits, largestWindowBits):
		z.fail("invalid window size")
	case second&hasDictionary != 0:
		z.repeat(1, 32, func(_, _ int) {}, func() { z.progress.Fault = &fault{Errno: 2, Code: "Z_NEED_DICT", Message: "Missing dictionary"} })
	default:
		z.checksum, z.window = adler32.New(), 1<<cmp.Or(z.windowBits, windowBits)
		z.beginBody()
	}
}

func (z *inflater) gzipFlags() {
	switch method, flags := z.take(8), z.take(8); {
	case z.isShort:
	case method != deflateMethod:
		z.fail("unknown compression method")
	case flags&reservedFlags != 0:
		z.fail("unknown header flags set")
	default:
		const timeAndSystem = 6
		z.headerCRC = crc(0, []byte{gzipMagic & 0xff, gzipMagic >> 8, deflateMethod, byte(flags)})
		z.repeat(timeAndSystem, 8, z.sumHeader, func() { z.gzipFields(flags) })
	}
}

func (z *inflater) sumHeader(_, value int) { z.headerCRC = crc(z.headerCRC, []byte{byte(value)}) }

// gzipFields reads the optional parts of a header that are still to come.
func (z *inflater) gzipFields(flags int) {
	switch {
	case flags&hasExtra != 0:
		length := 0
		z.repeat(2, 8, func(i, value int) {
			z.sumHeader(i, value)
			length |= value << (8 * i)
		}, func() { z.repeat(length, 8, z.sumHeader, func() { z.gzipFields(flags &^ hasExtra) }) })
	case flags&hasName != 0:
		z.skipText(flags &^ hasName)
	case flags&hasComment != 0:
		z.skipText(flags &^ hasComment)
	case flags&hasHeaderCRC != 0:
		z.expect(16, z.headerCRC&0xffff, "header crc mismatch", z.beginBody)
	default:
		z.beginBody()
	}
}

func (z *inflater) skipText(remainingFlags int) {
	z.step = func() {
		if character := z.take(8); !z.isShort {
			if z.sumHeader(0, character); character == 0 {
				z.gzipFields(remainingFlags)
			}
		}
	}
}

func (z *inflater) expect(width int, want uint32, otherwise string, then func()) {
	z.step = func() {
		switch got := z.take(width); {
		case z.isShort:
		case uint32(got) != want:
			z.fail(otherwise)
		default:
			then()
		}
	}
}

// sumUp gives the checksum the history that it has not had.
func (z *inflater) sumUp() {
	if fresh := z.history[z.summed:]; z.checksum != nil {
		z.checksum.Write(fresh)
		z.size += uint32(len(fresh))
	}
	z.summed = len(z.history)
}

func (z *inflater) readTrailer() {
	end := func() { z.step = nil }
	switch z.sumUp(); {
	case z.checksum == nil:
		end()
	case z.isGzip:
		z.expect(32, z.checksum.Sum32(), "incorrect data check", func() { z.expect(32, z.size, "incorrect length check", end) })
	default:
		z.expect(32, bits.ReverseBytes32(z.checksum.Sum32()), "incorrect data check", end)
	}
}
