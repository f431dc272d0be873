package site

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
)

// Go's WebAssembly repeats a few long runs of instructions, with numbers in them that always differ. So gzip does a
// quarter better on code whose numbers are kept apart, in a stream for each kind. web/js/unpack.js puts them back.
// Neither side needs to read the code rightly: any bytes come back as they were.

// operands is how many LEB128 numbers are taken from behind an opcode: br, br_if, call, i64.load, i64.store and i32.const.
var operands = [256]int{0x0c: 1, 0x0d: 1, 0x10: 1, 0x29: 2, 0x37: 2, 0x41: 1}

const (
	// The operand of i64.const goes to the stream constants + its length, which stays with the opcode.
	i64Const, constants = 0x42, 256
	longestOperands     = 32
	// A constant of this length is mostly a return address, and is stored as its bytes' differences from the last.
	addressLength = 5
	streamCount   = constants + longestOperands + 1
	codeSection   = 10
)

// pack returns, gzipped: the bounds of the part that is split and each stream's length, as 32-bit numbers, and then the
// streams. The first has the opcodes, and all that is outside those bounds.
func pack(module []byte) ([]byte, error) {
	from, to, err := findCode(module)
	if err != nil {
		return nil, err
	}
	streams, to := split(module, from, to)
	header := []uint32{uint32(from), uint32(to)}
	for _, stream := range streams {
		header = append(header, uint32(len(stream)))
	}
	var packed bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&packed, 8) // The level is valid.
	err = binary.Write(zipper, binary.LittleEndian, header)
	for _, stream := range streams {
		_, failed := zipper.Write(stream)
		err = errors.Join(err, failed)
	}
	err = errors.Join(err, zipper.Close())
	return packed.Bytes(), err
}

func findCode(module []byte) (from, to int, err error) {
	const preamble = 8
	for at := preamble; at+1 < len(module); at = to {
		size, width := binary.Uvarint(module[at+1:])
		if width <= 0 || size > uint64(len(module)-at-1-width) {
			break
		}
		from = at + 1 + width
		if to = from + int(size); module[at] == codeSection {
			return from, to, nil
		}
	}
	return 0, 0, fmt.Errorf("the module of %d bytes has no code", len(module))
}

// split stops early at a number that is too long or is not whole, and says where.
func split(module []byte, from, to int) (streams [streamCount][]byte, end int) {
	main := append([]byte{}, module[:from]...)
	var address [addressLength]byte
	for end = from; end < to; {
		opcode, rest := module[end], module[end+1:to]
		count := operands[opcode]
		if opcode == i64Const {
			count = 1
		}
		length, isWhole := lengthOfNumbers(rest, count)
		if !isWhole {
			break
		}
		main, end = append(main, opcode), end+1+length
		switch {
		case opcode == i64Const && length == addressLength:
			main = append(main, byte(length))
			for i, b := range rest[:length] {
				streams[constants+length], address[i] = append(streams[constants+length], b-address[i]), b
			}
		case opcode == i64Const:
			main = append(main, byte(length))
			streams[constants+length] = append(streams[constants+length], rest[:length]...)
		case count > 0:
			streams[opcode] = append(streams[opcode], rest[:length]...)
		}
	}
	streams[0] = append(main, module[end:]...)
	return streams, end
}

func lengthOfNumbers(code []byte, count int) (length int, isWhole bool) {
	for ; count > 0; length++ {
		if length == len(code) || length == longestOperands {
			return 0, false
		}
		if code[length] < 0x80 {
			count--
		}
	}
	return length, true
}
