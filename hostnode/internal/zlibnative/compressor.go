package zlibnative

import (
	"bytes"
	"fmt"
	"hash"
	"slices"
	"strings"
)

// highWorld has the longest output that the real library might give.
const highWorld = 3

// typicalBlock is about what zlib gives at a time when nothing flushes it.
const typicalBlock = 24 << 10

// bufferSizes are where Node's streams start to wait for room, and how much they read of a file.
var bufferSizes = [...]int{16 << 10, 64 << 10}

// extent is a length of output: the one that Go's encoder gives, and the bounds of the real one.
type extent struct{ least, own, most int }

func (e *extent) add(other extent) {
	e.least, e.own, e.most = e.least+other.least, e.own+other.own, e.most+other.most
}

// compressor gives valid output whose bytes are made up, at the requests at which the real library gives its own.
// In the other worlds of an audit it adds empty blocks, which moves every byte and changes every length.
type compressor struct {
	options  compressorOptions
	format   format
	segments *segmentEncoder
	// header is nil once it is out.
	header   []byte
	checksum hash.Hash32
	size     uint32

	// Bytes wait as input, then encoded for their block to end, and then for room in the output.
	input, encoded, output []byte
	encodedExtent, total   extent
	// owedMs is the work behind the encoded bytes and the output, which the requests share.
	owedMs, msPerByte float64
	lastFlush         flush
}

func newCompressor(options compressorOptions) *compressor {
	c := &compressor{options: options}
	c.header, c.checksum = options.header()
	c.restart()
	return c
}

// restart forgets the input so far. It must follow a flush.
func (c *compressor) restart() {
	o := c.options
	c.format = o.format()
	c.segments = &segmentEncoder{open: c.format.open, key: fmt.Sprint(o.Format == "brotli", o.Level, o.Strategy, o.WindowBits)}
}

// renewed keeps the total, since the next stream goes on in the same buffer.
func (c *compressor) renewed() codec {
	next := newCompressor(c.options)
	next.total = c.total
	return next
}

func (c *compressor) setLevel(level, strategy int) {
	c.options.Level, c.options.Strategy = level, strategy
	c.restart()
}

func (c *compressor) process(in, out []byte, mode flush) (p progress) {
	if c.lastFlush == finish && (len(in) > 0 || mode != finish) {
		return progress{Unmodelled: "a write to a compressor that has finished"}
	}
	c.giveExactly(c.header)
	c.header, c.input, c.size = nil, append(c.input, in...), c.size+uint32(len(in))
	if c.checksum != nil {
		c.checksum.Write(in)
	}
	switch {
	case mode != noFlush && (len(in) > 0 || mode > c.lastFlush):
		c.flush(mode)
	case len(c.input) >= c.format.blockInput:
		c.encode(false)
		// The real library may or may not have ended a block by now, unless that would take less than a bit for each symbol.
		p.IsUnsure = !c.options.IsCollected && (c.options.Format == "brotli" || 8*c.encodedExtent.most >= c.format.blockInput)
		if c.encodedExtent.own >= typicalBlock || c.format.blockInput == 1 {
			c.release()
		}
	}
	c.lastFlush, p.Read, p.Written = mode, len(in), copy(out, c.output)
	if c.output, p.WorkMs = c.output[p.Written:], c.owedMs; len(c.output) > 0 {
		p.WorkMs = min(c.owedMs, c.msPerByte*float64(len(out)))
	}
	c.owedMs -= p.WorkMs
	p.IsUnsure = p.IsUnsure || c.isLengthInDoubt()
	return p
}

// isLengthInDoubt reports whether the real length may take another number of requests. It also looks for the sizes that
// only a shorter one stays below, since no world has that.
func (c *compressor) isLengthInDoubt() bool {
	if chunk := c.options.ChunkSize; chunk > 0 && c.total.least/chunk != c.total.most/chunk {
		return true
	}
	return slices.ContainsFunc(bufferSizes[:], func(size int) bool { return c.total.least < size && size <= c.total.own })
}

func (c *compressor) flush(mode flush) {
	c.encode(mode == finish)
	switch c.release(); mode {
	case finish:
		c.giveExactly(c.options.trailer(c.checksum, c.size))
	case fullFlush:
		c.restart()
	default:
	}
}

func (c *compressor) giveExactly(data []byte) {
	c.output = append(c.output, data...)
	c.total.add(extent{len(data), len(data), len(data)})
}

func (c *compressor) release() {
	c.output = append(c.output, c.encoded...)
	c.total.add(c.encodedExtent)
	c.encoded, c.encodedExtent = nil, extent{}
}

// encode takes all the input that waits.
func (c *compressor) encode(isLast bool) {
	input, isShown := c.input, c.options.World == 0
	var opening []byte
	if c.input = nil; !isShown && c.options.Format == "brotli" && !c.segments.hasBegun {
		opening = c.segments.encode(segment{}) // Nothing can come before a stream's first bits.
	}
	body := c.segments.encode(segment{input, isLast && isShown})
	if len(opening)+len(body) == 0 && !isLast {
		return
	}
	bounds := c.boundsOf(input, len(opening)+len(body))
	workMs := c.format.speed.workMs(len(input), bounds.own)
	if c.owedMs += workMs; len(input) > 0 {
		c.msPerByte = workMs / float64(bounds.own)
	}
	if c.encodedExtent.add(bounds); !isShown {
		body = c.padded(body, bounds, isLast)
	}
	c.encoded = append(append(c.encoded, opening...), body...)
}

// boundsOf allows for the start and end of a block, and for another search for matches.
func (c *compressor) boundsOf(input []byte, own int) extent {
	const framing = 32
	bounds := extent{max(own*3/4-framing, 0), own, own*5/4 + framing}
	if c.options.Format == "brotli" {
		return bounds
	}
	if bytes.IndexByte(input, 0) >= 0 {
		bounds.least = max(own/2-framing, 0) // Tables of numbers gain much from matches of three bytes, which Go does not make.
	}
	if c.options.Level <= 3 {
		bounds.most += len(input) / 200 // At these levels zlib gains much less from a long repetition.
	}
	if c.format.isRough {
		bounds.most = max(bounds.most, len(input)*5/4+framing)
	}
	return bounds
}

func (c *compressor) padded(body []byte, bounds extent, isLast bool) []byte {
	world, paddings := c.options.World, c.format.paddings
	front, back := paddings[world%len(paddings)], paddings[0]
	if isLast {
		back += c.format.ending
	}
	count := world
	if world == highWorld {
		count = (bounds.most - bounds.own - len(back) - len(c.format.ending)) / len(front)
	}
	return slices.Concat([]byte(strings.Repeat(front, count)), body, []byte(back))
}
