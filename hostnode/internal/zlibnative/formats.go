package zlibnative

import (
	"compress/flate"
	"encoding/binary"
	"hash"
	"hash/adler32"
	"hash/crc32"
	"io"
	"math"

	"github.com/andybalholm/brotli"
)

// compressorOptions are those of the snippet, and what the compressor must know of its stream.
type compressorOptions struct {
	Format string
	// Level is brotli's quality too.
	Level, Strategy, WindowBits, MemLevel int
	// World is that of the made-up bytes, and 0 for the shown ones.
	World int
	// ChunkSize is 0 if the calls are synchronous. IsCollected means that the snippet sees only the whole output.
	ChunkSize   int
	IsCollected bool
}

// zlib's strategies.
const (
	huffmanOnly     = 2
	defaultMemLevel = 8
)

// encoder is a library's writer.
type encoder interface {
	io.WriteCloser
	Flush() error
}

// format is how a compressor works under its present options.
type format struct {
	open func(io.Writer) encoder
	// paddings are empty blocks, which fit wherever a flush has been. The first ends as a flush does. ending is the empty last block.
	paddings []string
	ending   string
	// blockInput is the least input after which the real library may give output without a flush.
	blockInput int
	// isRough is set under options that Go's encoder lacks, and that can make the real output much longer.
	isRough bool
	speed   speed
}

// speed is in nanoseconds. Each byte of output takes time, and more where it comes from a search for matches.
type speed struct{ perInput, perOutput, perMatched, mostPerInput float64 }

func (s speed) workMs(input, output int) float64 {
	in, out := float64(input), float64(min(output, input))
	return (in*s.perInput + min(out*(s.perOutput+s.perMatched*(1-out/max(in, 1))), in*s.mostPerInput)) / 1e6
}

// The speeds are fitted to Node 24 on zeros, random bytes, hexadecimal digits, JSON and source code.
func deflateSpeed(level int) speed {
	switch {
	case level == 0:
		return speed{perInput: 1}
	case level <= 3:
		return speed{3, 22, 20, math.MaxInt32}
	case level <= 7:
		return speed{3, 22, 100, math.MaxInt32}
	}
	return speed{3, 22, 220, math.MaxInt32}
}

func brotliSpeed(quality int) speed {
	switch {
	case quality <= 1:
		return speed{0.5, 0.3, 10, math.MaxInt32}
	case quality <= 3:
		return speed{1.4, 1, 28, math.MaxInt32}
	case quality == 4:
		return speed{2, 0, 70, math.MaxInt32}
	case quality <= 7:
		return speed{1.2, 9, 170, math.MaxInt32}
	case quality <= 9:
		return speed{1.2, 35, 500, math.MaxInt32}
	case quality == 10:
		return speed{35, 18000, 0, 550}
	}
	return speed{38, 30000, 0, 900}
}

func (o compressorOptions) format() format {
	if o.Format == "brotli" {
		return o.brotliFormat()
	}
	level := o.Level
	if o.Strategy == huffmanOnly && level > 0 {
		level = flate.HuffmanOnly
	}
	return format{
		open: func(w io.Writer) encoder {
			writer, _ := flate.NewWriter(w, level) // It fails only for a level that is out of range.
			return writer
		},
		paddings: []string{"\x00\x00\x00\xff\xff", "\x02\x08\x20\x80\x00"}, ending: "\x03\x00",
		// zlib ends a block when its table of symbols is full, and each symbol stands for a byte or more.
		blockInput: 1<<(o.MemLevel+6) - 1,
		isRough:    o.Strategy != 0 || o.WindowBits < largestWindowBits || o.MemLevel < defaultMemLevel,
		speed:      deflateSpeed(o.Level),
	}
}

func (o compressorOptions) brotliFormat() format {
	f := format{
		open: func(w io.Writer) encoder {
			return brotli.NewWriterOptions(w, brotli.WriterOptions{Quality: o.Level, LGWin: o.WindowBits})
		},
		paddings: []string{"\x06"}, ending: "\x03", blockInput: 1 << max(16, o.WindowBits-3), speed: brotliSpeed(o.Level),
	}
	if o.Level < 2 {
		f.blockInput = 1
	} else if o.Level < 4 {
		f.blockInput = 1 << 13
	}
	return f
}

// header is the real one, as on Linux. The checksum is nil if the format has none.
func (o compressorOptions) header() (header []byte, checksum hash.Hash32) {
	isFastest := o.Level < 2 || o.Strategy >= huffmanOnly
	switch o.Format {
	case "gzip":
		const unix = 3
		var effort byte
		if o.Level == 9 {
			effort = 2
		} else if isFastest {
			effort = 4
		}
		return []byte{gzipMagic & 0xff, gzipMagic >> 8, deflateMethod, 0, 0, 0, 0, 0, effort, unix}, crc32.NewIEEE()
	case "zlib":
		effort := 2 + min(max(o.Level-6, -1), 1)
		if isFastest {
			effort = 0
		}
		fields := (max(o.WindowBits, 9)-8)<<12 | deflateMethod<<8 | effort<<6
		return binary.BigEndian.AppendUint16(nil, uint16(fields+31-fields%31)), adler32.New()
	}
	return nil, nil
}

func (o compressorOptions) trailer(checksum hash.Hash32, size uint32) []byte {
	switch o.Format {
	case "gzip":
		return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(nil, checksum.Sum32()), size)
	case "zlib":
		return checksum.Sum(nil)
	}
	return nil
}
