package inspect

import (
	"math"
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
)

func sizeLabel(n int) string { return "(" + strconv.Itoa(n) + ")" }

// withRemainder notes the items that maxArrayLength left out.
func withRemainder(entries []string, omitted int) []string {
	if omitted <= 0 {
		return entries
	}
	return append(entries, "... "+counted(omitted, "more item"))
}

// arrayIndex reads a key as an index of an array.
func arrayIndex(key goja.Value) (int, bool) {
	if !goja.IsString(key) {
		return 0, false
	}
	n, err := strconv.ParseUint(key.String(), 10, 32)
	return int(n), err == nil && n < math.MaxUint32 && strconv.FormatUint(n, 10) == key.String()
}

// shapeList prepares an array or a typed array, whose keys leave out the indices.
func (p *printer) shapeList(s *shape) {
	s.open, s.close, s.list = "[", "]", s.object
	if !p.showHidden && gojax.HasOnlyElements(s.object) {
		for _, symbol := range s.object.Symbols() {
			s.keys = append(s.keys, symbol)
		}
		return
	}
	s.keys = slices.DeleteFunc(p.objects.ownKeys(s.object), func(key goja.Value) bool {
		_, isIndex := arrayIndex(key)
		return isIndex
	})
	if !p.showHidden {
		s.keys = p.objects.onlyEnumerable(s.object, s.keys)
	}
}

func (p *printer) shapeArray(s *shape) {
	p.shapeList(s)
	length := int(get(s.object, "length").ToInteger())
	if s.class.name != "Array" || s.class.tag != "" {
		s.entitle(p.pen.title(s.class, "Array", sizeLabel(length)))
	}
	if length == 0 {
		s.finishIfBare(s.open + s.close)
	}
	s.contents = func(at level) []string { return p.elements(s.object, length, at) }
}

func (p *printer) elements(array *goja.Object, length int, at level) (entries []string) {
	var present []int // the indices that hold something, listed when the first hole is met
	next := 0
	for room := p.maxArrayLength.cap(length); next < length && len(entries) < room; {
		if d, ok := p.objects.own(array, p.rt.ToValue(next)); ok {
			entries = append(entries, p.propertyValue(array, d, at, 2))
			next++
			continue
		}
		if present == nil {
			present = append(p.objects.indices(array), length)
		}
		n, _ := slices.BinarySearch(present, next+1)
		end := present[min(n, len(present)-1)]
		entries = append(entries, p.pen.paint("<"+counted(end-next, "empty item")+">", "undefined"))
		next = end
	}
	return withRemainder(entries, length-next)
}

func (p *printer) shapeTypedArray(s *shape) {
	p.shapeList(s)
	length := gojax.TypedArrayLength(s.object)
	s.entitle(p.pen.title(s.class, string(s.kind), sizeLabel(length)))
	if length == 0 && !p.showHidden {
		s.finishIfBare(s.open + s.close)
	}
	s.contents = func(at level) []string {
		entries := make([]string, p.maxArrayLength.cap(length))
		for n := range entries {
			element := s.object.GetIdx(int64(n))
			if p.style.legacy && goja.IsBigInt(element) {
				entries[n] = p.pen.paint(element.String(), "number")
			} else {
				entries[n] = p.pen.primitive(element)
			}
		}
		entries = withRemainder(entries, length-len(entries))
		if p.showHidden {
			entries = append(entries, p.slots(s, at, "BYTES_PER_ELEMENT", "length", "byteLength", "byteOffset")...)
			entries = append(entries, p.pen.slotName("buffer")+": "+p.viewedBuffer(get(s.object, "buffer"), at))
		}
		return entries
	}
}

// viewedBuffer prints the buffer of a typed array, without the bytes that the array has just shown.
func (p *printer) viewedBuffer(v goja.Value, at level) string {
	o, ok := v.(*goja.Object)
	if !ok || p.objects.kindOf(o) != kindArrayBuffer || len(p.keysOf(o)) > 0 {
		return p.indented(v, at, 2)
	}
	s := &shape{object: o, frame: frame{open: "{", close: "}"}}
	s.class, _ = p.constructorOf(o, at)
	p.shapeArrayBuffer(s, false)
	return s.base
}

func (p *printer) shapeArrayBuffer(s *shape, withBytes bool) {
	s.entitle(p.pen.title(s.class, "ArrayBuffer", ""))
	withBytes = withBytes && !p.style.legacy
	if !withBytes {
		name := "byteLength"
		if p.style.bracketsByteLength {
			name = "[byteLength]"
		}
		s.finishIfBare(s.open + " " + name + ": " + p.pen.paint(get(s.object, "byteLength").String(), "number") + " }")
	}
	s.contents = func(at level) (entries []string) {
		if withBytes {
			entries = append(entries, p.pen.bytes(s.object))
		}
		return append(entries, p.slots(s, at, "byteLength")...)
	}
}

// slots prints the built-in getters of binary data as if they were its properties.
func (p *printer) slots(s *shape, at level, names ...string) (entries []string) {
	for _, name := range names {
		v := get(s.object, name)
		if s.list != nil || p.style.bracketsByteLength {
			entries = append(entries, p.pen.slotName(name)+": "+p.indented(v, at, 2))
		} else {
			entries = append(entries, p.entry(s.object, p.text(name), dataDescriptor(v, true), at, false))
		}
	}
	return entries
}
