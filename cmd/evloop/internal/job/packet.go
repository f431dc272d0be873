package job

import (
	"encoding/binary"

	"evloop/engine"
)

// Events have their own encoding because gob would take longer to carry a step than the engine takes
// to run it. TestEventsSurviveThePipe fails when a field of engine.Event is missing here.

func appendEvent(packet []byte, event engine.Event) []byte {
	c := codec{packet: packet}
	c.event(&event)
	return c.packet
}

func decodeEvent(packet []byte) (event engine.Event) {
	c := codec{packet: packet, decoding: true, text: string(packet)}
	c.event(&event)
	return event
}

// codec visits fields in a fixed order, to encode or to decode them.
type codec struct {
	packet   []byte
	decoding bool
	// text is a copy of the whole packet, which the decoded strings share.
	text string
}

func (c *codec) event(e *engine.Event) {
	if present(c, &e.Step) {
		c.step(e.Step)
	}
	if present(c, &e.Output) {
		c.output(e.Output)
	}
	if present(c, &e.Effect) {
		c.effect(e.Effect)
	}
	if present(c, &e.Queued) {
		c.waiting(e.Queued)
	}
	number(c, &e.Dropped)
	c.flag(&e.Returned)
	if present(c, &e.Listing) {
		c.listing(e.Listing)
	}
	if present(c, &e.Stack) {
		c.stack(e.Stack)
	}
}

func (c *codec) step(s *engine.Step) {
	number(c, &s.ID)
	text(c, &s.Agent)
	number(c, &s.Time)
	text(c, &s.Phase)
	text(c, &s.Queue)
	text(c, &s.Label)
	c.place(&s.Place)
	number(c, &s.QueuedBy)
	number(c, &s.Task)
}

func (c *codec) output(o *engine.Output) {
	number(c, &o.Step)
	text(c, &o.Stream)
	text(c, &o.Text)
	c.flag(&o.Report)
}

func (c *codec) effect(e *engine.Effect) {
	number(c, &e.Step)
	text(c, &e.Kind)
	number(c, &e.Time)
	text(c, &e.Text)
}

func (c *codec) waiting(w *engine.Waiting) {
	number(c, &w.ID)
	text(c, &w.Agent)
	text(c, &w.Queue)
	text(c, &w.Label)
	c.place(&w.Place)
	number(c, &w.Due)
}

func (c *codec) listing(l *engine.Listing) {
	text(c, &l.Agent)
	text(c, &l.File)
	text(c, &l.Text)
}

func (c *codec) stack(s *engine.Stack) {
	text(c, &s.Agent)
	number(c, &s.Time)
	c.flag(&s.Cut)
	depth := len(s.Frames)
	if number(c, &depth); c.decoding && depth > 0 {
		s.Frames = make([]engine.Frame, depth)
	}
	for i := range s.Frames {
		text(c, &s.Frames[i].Function)
		c.place(&s.Frames[i].Place)
	}
}

func (c *codec) place(p *engine.Place) {
	text(c, &p.File)
	number(c, &p.Line)
}

func (c *codec) flag(field *bool) {
	bit := 0
	if *field {
		bit = 1
	}
	if number(c, &bit); c.decoding {
		*field = bit == 1
	}
}

func present[T any](c *codec, field **T) bool {
	set := *field != nil
	if c.flag(&set); set && c.decoding {
		*field = new(T)
	}
	return set
}

func number[T ~int | ~int64](c *codec, field *T) {
	if !c.decoding {
		c.packet = binary.AppendUvarint(c.packet, uint64(*field))
		return
	}
	value, size := binary.Uvarint(c.packet)
	*field, c.packet = T(value), c.packet[size:]
}

func text[T ~string](c *codec, field *T) {
	length := len(*field)
	if number(c, &length); !c.decoding {
		c.packet = append(c.packet, *field...)
		return
	}
	start := len(c.text) - len(c.packet)
	*field, c.packet = T(c.text[start:start+length]), c.packet[length:]
}
