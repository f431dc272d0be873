package site

import (
	"encoding/binary"
	"errors"
	"slices"
)

// The IDs of a WebAssembly module's sections.
const (
	codeSection = 10
	dataSection = 11
)

// section is the place of one in a module: its ID is at start, and its content reaches from from to to.
type section struct{ start, from, to int }

var errLayout = errors.New("the WebAssembly module is not laid out as Go's linker used to do it")

func findSection(module []byte, id byte) (s section, err error) {
	const preamble = 8
	for s.start = preamble; s.start+1 < len(module); s.start = s.to {
		size, width := binary.Uvarint(module[s.start+1:])
		if s.from = s.start + 1 + width; width <= 0 || size > uint64(len(module)-s.from) {
			break
		}
		if s.to = s.from + int(size); module[s.start] == id {
			return s, nil
		}
	}
	return s, errLayout
}

// joinSegments makes one data segment of the 100,000 between which Go's linker leaves out zeros. Those compress to
// nothing, and the segments' addresses do not.
func joinSegments(module []byte) ([]byte, error) {
	data, err := findSection(module, dataSection)
	if err != nil {
		return nil, err
	}
	rest := module[data.from:data.to]
	number := func() int {
		n, width := binary.Uvarint(rest)
		rest = rest[max(width, 0):]
		return int(n)
	}
	const i32Const, end = 0x41, 0x0b
	var memory []byte
	for range number() {
		index, opcode, address, closer, size := number(), number(), number(), number(), number()
		if index != 0 || opcode != i32Const || closer != end || size > len(rest) {
			return nil, errLayout
		}
		memory = append(memory, make([]byte, max(address+size-len(memory), 0))...)
		copy(memory[address:], rest[:size])
		rest = rest[size:]
	}
	content := append(binary.AppendUvarint([]byte{1, 0, i32Const, 0, end}, uint64(len(memory))), memory...)
	return slices.Concat(module[:data.start+1], binary.AppendUvarint(nil, uint64(len(content))), content, module[data.to:]), nil
}
