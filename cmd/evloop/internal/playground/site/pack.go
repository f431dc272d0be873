package site

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"slices"
)

// A module is reordered before it is gzipped, which saves a quarter. web/js/unpack.js undoes that. Neither side needs
// to understand what it moves: any bytes come back as they were.
//
//   - Go's code repeats a few long runs of instructions, with numbers in them that always differ. The numbers are kept
//     apart, in a stream for each opcode.
//   - Its data has tables of numbers, whose first bytes resemble each other, as do their second ones, and so on.

// operands is how many LEB128 numbers are taken from behind br, br_if, call, i64.load, i64.store, i32.const and i64.const.
var operands = [256]int{0x0c: 1, 0x0d: 1, 0x10: 1, 0x29: 2, 0x37: 2, 0x41: 1, i64Const: 1}

const (
	i64Const        = 0x42
	longestOperands = 32
	// An i64.const of this length is mostly a return address, and is stored as its bytes' differences from the last.
	addressLength = 5
	blockSize     = 1 << 18
)

// The streams that do not go by an opcode.
const (
	// mainStream has what is before the code, and then the opcodes.
	mainStream = 0
	dataStream = 1
	// The operand of i64.const goes to constantStreams + its length, and that length follows the opcode.
	constantStreams = 256
	streamCount     = constantStreams + longestOperands + 1
)

// pack returns, gzipped: the bounds of the code and the length of each stream, as 32-bit numbers, and then the streams.
func pack(module []byte) ([]byte, error) {
	code, err := findSection(module, codeSection)
	if err != nil {
		return nil, err
	}
	streams, end := splitCode(module, code)
	for block := range slices.Chunk(module[end:], blockSize) {
		streams[dataStream] = append(streams[dataStream], bestOrderOf(block)...)
	}
	header := []uint32{uint32(code.from), uint32(end)}
	for _, stream := range streams {
		header = append(header, uint32(len(stream)))
	}
	var packed bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // The level is valid.
	err = binary.Write(zipper, binary.LittleEndian, header)
	for _, stream := range streams {
		_, failed := zipper.Write(stream)
		err = errors.Join(err, failed)
	}
	err = errors.Join(err, zipper.Close())
	return packed.Bytes(), err
}

// splitCode stops early at a number that is too long or is not whole, and says where.
func splitCode(module []byte, code section) (streams [streamCount][]byte, end int) {
	add := func(stream int, b ...byte) { streams[stream] = append(streams[stream], b...) }
	add(mainStream, module[:code.from]...)
	var address [addressLength]byte
	for end = code.from; end < code.to; {
		opcode := module[end]
		numbers, isWhole := leadingNumbers(module[end+1:code.to], operands[opcode])
		if !isWhole {
			break
		}
		end += 1 + len(numbers)
		if add(mainStream, opcode); opcode != i64Const {
			add(int(opcode), numbers...)
			continue
		}
		add(mainStream, byte(len(numbers)))
		for i, b := range numbers {
			if len(numbers) == addressLength {
				b, address[i] = b-address[i], b
			}
			add(constantStreams+len(numbers), b)
		}
	}
	return streams, end
}

func leadingNumbers(code []byte, count int) (numbers []byte, isWhole bool) {
	length := 0
	for ; count > 0; length++ {
		if length == len(code) || length == longestOperands {
			return nil, false
		}
		if code[length] < 0x80 {
			count--
		}
	}
	return code[:length], true
}

// bestOrderOf takes a block for a table with rows of so many bytes. It returns that width, and then the columns.
func bestOrderOf(block []byte) (best []byte) {
	var trial bytes.Buffer
	zipper, _ := flate.NewWriter(&trial, 3) // The level is valid.
	least := 0
	for _, width := range []int{1, 2, 4, 8} {
		ordered := append(make([]byte, 0, 1+len(block)), byte(width))
		for column := range width {
			for i := column; i < len(block); i += width {
				ordered = append(ordered, block[i])
			}
		}
		trial.Reset()
		zipper.Reset(&trial)
		_, _ = zipper.Write(ordered) // A buffer takes everything.
		if _ = zipper.Close(); best == nil || trial.Len() < least {
			best, least = ordered, trial.Len()
		}
	}
	return best
}
