package supervise

import (
	"bufio"
	"encoding/binary"
	"io"
	"math"
	"reflect"
	"slices"

	"evloop/cmd/evloop/internal/looks"
	"evloop/cmd/evloop/internal/runner"
	"evloop/engine"
)

// order goes from parent to child.
type order struct {
	Request runner.Request
	Goal    runner.Goal
	// WantsLooks asks for the parts of the disk that the request depends on.
	WantsLooks bool
}

// reply goes from child to parent. It is a message, unless Look or End is set.
type reply struct {
	Message runner.Message
	Look    *looks.Look
	End     *ending
}

// ending is the error of a request, if it has one.
type ending struct {
	Syntax   *engine.SyntaxError
	BadInput string
	Failure  *failure
}

const pipeBuffer = 64 << 10

// An encoder writes each value as its length and then its fields in order. Both ends are the same binary, so nothing
// describes the types. gob does, which delays a small puzzle, and it takes longer to carry a step than the engine takes
// to run one.
type encoder struct {
	*bufio.Writer
	packet []byte
}

// encode takes a pointer. A bufio.Writer keeps its error for Flush.
func (e *encoder) encode(value any) {
	e.packet = appendValue(e.packet[:0], reflect.ValueOf(value).Elem())
	_, _ = e.Write(binary.AppendUvarint(e.AvailableBuffer(), uint64(len(e.packet))))
	_, _ = e.Write(e.packet)
}

// appendValue leaves out functions, interfaces and unexported fields.
func appendValue(packet []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				packet = appendValue(packet, field)
			}
		}
	case reflect.Pointer:
		if v.IsNil() {
			return append(packet, 0)
		}
		return appendValue(append(packet, 1), v.Elem())
	case reflect.Slice:
		packet = binary.AppendUvarint(packet, uint64(v.Len()))
		for i := range v.Len() {
			packet = appendValue(packet, v.Index(i))
		}
	case reflect.String:
		return append(binary.AppendUvarint(packet, uint64(v.Len())), v.String()...)
	case reflect.Int, reflect.Int64:
		return binary.AppendUvarint(packet, uint64(v.Int()))
	case reflect.Float64:
		return binary.AppendUvarint(packet, math.Float64bits(v.Float()))
	case reflect.Bool:
		if v.Bool() {
			return append(packet, 1)
		}
		return append(packet, 0)
	case reflect.Func, reflect.Interface:
	default:
		return binary.AppendUvarint(packet, v.Uint())
	}
	return packet
}

type decoder struct {
	*bufio.Reader
	packet []byte
	// text is a copy of the packet, which the decoded strings share, and next is how much of both has been read.
	text string
	next int
}

// decode takes a pointer to a zero value. An empty slice stays nil.
func (d *decoder) decode(value any) error {
	length, err := binary.ReadUvarint(d)
	if err != nil {
		return err
	}
	d.packet = slices.Grow(d.packet[:0], int(length))[:length]
	if _, err := io.ReadFull(d, d.packet); err != nil {
		return err
	}
	d.text, d.next = string(d.packet), 0
	d.fill(reflect.ValueOf(value).Elem())
	return nil
}

func (d *decoder) fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				d.fill(field)
			}
		}
	case reflect.Pointer:
		if d.number() == 1 {
			v.Set(reflect.New(v.Type().Elem()))
			d.fill(v.Elem())
		}
	case reflect.Slice:
		length := int(d.number())
		v.Grow(length)
		v.SetLen(length)
		for i := range length {
			d.fill(v.Index(i))
		}
	case reflect.String:
		length := int(d.number())
		v.SetString(d.text[d.next:][:length])
		d.next += length
	case reflect.Int, reflect.Int64:
		v.SetInt(int64(d.number()))
	case reflect.Float64:
		v.SetFloat(math.Float64frombits(d.number()))
	case reflect.Bool:
		v.SetBool(d.number() == 1)
	case reflect.Func, reflect.Interface:
	default:
		v.SetUint(d.number())
	}
}

func (d *decoder) number() uint64 {
	n, size := binary.Uvarint(d.packet[d.next:])
	d.next += size
	return n
}
