package inspect

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
)

// shapeIterable prepares the iterables that show their members, and reports whether s is one.
func (p *printer) shapeIterable(s *shape) bool {
	switch {
	case IsArray(s.object):
		p.shapeArray(s)
	case gojax.IsTypedArray(s.object):
		p.shapeTypedArray(s)
	case s.kind == kindMap || s.kind == kindSet:
		p.shapeCollection(s)
	case s.kind == kindMapIterator || s.kind == kindSetIterator:
		p.shapeIterator(s)
	default:
		return false
	}
	return true
}

func (p *printer) shapeCollection(s *shape) {
	size := gojax.Size(s.object)
	s.keys = p.keysOf(s.object)
	s.entitle(p.pen.title(s.class, string(s.kind), sizeLabel(size)))
	if size == 0 {
		s.finishIfBare(s.open + s.close)
	}
	s.contents = func(at level) (entries []string) {
		room, omitted := -1, 0
		if p.style.capsCollections && !s.class.null {
			if reported := get(s.object, "size"); goja.IsNumber(reported) {
				room = p.maxArrayLength.cap(int(reported.ToInteger()))
				omitted = int(reported.ToInteger()) - room
			}
		}
		p.objects.eachMember(s.object, func(member gojax.Entry) bool {
			if len(entries) == room {
				return false
			}
			text := ""
			if member.Key != nil {
				text = p.indented(member.Key, at, 2) + " => "
			}
			entries = append(entries, text+p.indented(member.Value, at, 2))
			return true
		})
		if p.style.legacy && p.showHidden {
			entries = append(entries, "[size]: "+p.pen.primitive(p.rt.ToValue(size)))
		}
		return withRemainder(entries, omitted)
	}
}

// Members lists a map, a set, or what one of their iterators has left, as the rows of console.table.
func (i *Inspector) Members(o *goja.Object) (members []gojax.Entry, keyed, ok bool) {
	switch k := i.objects.kindOf(o); k {
	case kindMap, kindSet:
		i.objects.eachMember(o, func(member gojax.Entry) bool {
			members = append(members, member)
			return true
		})
		return members, k == kindMap, true
	case kindMapIterator:
		members, keyed = gojax.RemainingEntries(o)
		return members, keyed, true
	case kindSetIterator:
		remaining, pairs := gojax.RemainingEntries(o)
		return i.flatten(remaining, pairs), false, true
	}
	return nil, false, false
}

// flatten lists the entries of a set as V8 previews them when not asked for pairs: key and value in turn.
func (s *setting) flatten(members []gojax.Entry, pairs bool) (flat []gojax.Entry) {
	for _, member := range members {
		if pairs && !s.style.legacy {
			flat = append(flat, gojax.Entry{Value: member.Key})
		}
		flat = append(flat, gojax.Entry{Value: member.Value})
	}
	return flat
}

func (p *printer) shapeIterator(s *shape) {
	s.keys = p.keysOf(s.object)
	members, pairs := gojax.RemainingEntries(s.object)
	name := string(s.kind)
	if p.style.legacy && s.kind == kindSetIterator {
		members, pairs = p.flatten(members, pairs), false
	}
	if pairs && !p.style.legacy {
		name = name[:len("Map")] + " Entries"
	}
	if s.class.tag != "" && s.class.tag != string(s.kind) {
		name = s.class.tag + "] [" + name
	}
	s.entitle("[" + name + "]")
	s.contents = func(at level) []string {
		entries := make([]string, p.maxArrayLength.cap(len(members)))
		p.pen.indent += 2
		for n := range entries {
			entries[n] = p.yielded(members[n], at)
		}
		p.pen.indent -= 2
		return withRemainder(entries, len(members)-len(entries))
	}
}

func (p *printer) yielded(member gojax.Entry, at level) string {
	if member.Key == nil {
		return p.value(member.Value, at)
	}
	pair := []string{p.value(member.Key, at), p.value(member.Value, at)}
	if p.style.legacy {
		return "[ " + pair[0] + ", " + pair[1] + " ]"
	}
	return p.pen.layOut(frame{open: "[", close: "]"}, pair, at)
}
