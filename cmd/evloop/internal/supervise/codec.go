package supervise

import (
	"bufio"
	"encoding/binary"
	"io"
	"reflect"
	"slices"

	"evloop/cmd/evloop/internal/runner"
	"evloop/engine"
)

// order goes from parent to child.
type order struct {
	Request runner.Request
	Goal    runner.Goal
}

// reply goes from child to parent. It is a message, unless End is set.
type reply struct {
	Message runner.Message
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
	c := codec{packet: e.packet[:0]}
	c.visit(reflect.ValueOf(value).Elem())
	e.packet = c.packet
	_, _ = e.Write(binary.AppendUvarint(e.AvailableBuffer(), uint64(len(e.packet))))
	_, _ = e.Write(e.packet)
}

type decoder struct {
	*bufio.Reader
	packet []byte
}

// decode takes a pointer to a zero value.
func (d *decoder) decode(value any) error {
	length, err := binary.ReadUvarint(d)
	if err != nil {
		return err
	}
	d.packet = slices.Grow(d.packet[:0], int(length))[:length]
	if _, err := io.ReadFull(d, d.packet); err != nil {
		return err
	}
	c := codec{packet: d.packet, decoding: true, text: string(d.packet)}
	c.visit(reflect.ValueOf(value).Elem())
	return nil
}

// codec visits a value, to encode or to decode it.
type codec struct {
	packet   []byte
	decoding bool
	// text is a copy of the whole packet, which the decoded strings share.
	text string
}

// visit leaves out functions, interfaces and unexported fields, and turns an empty slice into nil.
func (c *codec) visit(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				c.visit(field)
			}
		}
	case reflect.Pointer:
		if c.flag(!v.IsNil()) {
			if c.decoding {
				v.Set(reflect.New(v.Type().Elem()))
			}
			c.visit(v.Elem())
		}
	case reflect.Slice:
		if length := int(c.number(uint64(v.Len()))); c.decoding {
			v.Grow(length)
			v.SetLen(length)
		}
		for i := range v.Len() {
			c.visit(v.Index(i))
		}
	case reflect.Func, reflect.Interface:
	default:
		c.scalar(v)
	}
}

// scalar writes to v only when it decodes, since other goroutines may be reading what is encoded.
func (c *codec) scalar(v reflect.Value) {
	switch {
	case v.Kind() == reflect.String:
		if length := int(c.number(uint64(v.Len()))); c.decoding {
			v.SetString(c.text[len(c.text)-len(c.packet):][:length])
			c.packet = c.packet[length:]
		} else {
			c.packet = append(c.packet, v.String()...)
		}
	case v.CanInt():
		if n := c.number(uint64(v.Int())); c.decoding {
			v.SetInt(int64(n))
		}
	case v.CanUint():
		if n := c.number(v.Uint()); c.decoding {
			v.SetUint(n)
		}
	default:
		if set := c.flag(v.Bool()); c.decoding {
			v.SetBool(set)
		}
	}
}

func (c *codec) flag(set bool) bool {
	if set {
		return c.number(1) == 1
	}
	return c.number(0) == 1
}

// number returns the number in the packet, which is n unless it decodes.
func (c *codec) number(n uint64) uint64 {
	if !c.decoding {
		c.packet = binary.AppendUvarint(c.packet, n)
		return n
	}
	n, size := binary.Uvarint(c.packet)
	c.packet = c.packet[size:]
	return n
}
