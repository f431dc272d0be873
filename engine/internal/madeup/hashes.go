package madeup

import (
	"hash/maphash"
	"math"
	"slices"
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
)

// seed differs between processes. Its hashes are only ever compared for equality.
var seed = maphash.MakeSeed()

// Mix adds a value to a hash.
func Mix(hash, value uint64) uint64 { return maphash.Comparable(seed, [2]uint64{hash, value}) }

// Hasher sums values up, so that those of two worlds can be compared.
type Hasher struct {
	// names numbers the random texts that only tell things apart, such as UUIDs.
	names   map[string]uint64
	lengths []int
	drawn   drawnTexts
	// last spares a loop over a long text the hashing of it each time.
	last     gojax.Address
	lastHash uint64
}

// Of is the same for all objects but dates, since their identity means nothing in another run.
func (h *Hasher) Of(value goja.Value) uint64 {
	switch v := value.(type) {
	case *goja.Object:
		if v.ClassName() == "Date" {
			date, _ := v.Export().(time.Time)
			return uint64(date.UnixMilli())
		}
		return 1
	case *goja.Symbol:
		return 1
	case goja.String:
		if address := gojax.AddressOf(value); address != h.last {
			h.last, h.lastHash = address, maphash.String(seed, v.String())
		}
		return h.lastHash
	}
	if goja.IsNumber(value) {
		return math.Float64bits(value.ToFloat())
	}
	return maphash.String(seed, value.String())
}

// AddName is told of a text that is too random to equal any other.
func (h *Hasher) AddName(name string) {
	if h.names == nil {
		h.names = map[string]uint64{}
	}
	if h.names[name] = uint64(len(h.names)); !slices.Contains(h.lengths, len(name)) {
		h.lengths = append(h.lengths, len(name))
	}
}

// AddDraw is told of a result of Math.random.
func (h *Hasher) AddDraw(draw int, number float64) { h.drawn.add(draw, number) }

// OfKey is Of for a value that is used as a whole. A name or an id within it counts by its number, which all worlds share.
// The ids are added to found, unless that is nil.
func (h *Hasher) OfKey(value goja.Value, found IDs) uint64 {
	const longestKey, firstName, firstID = 512, 256, 1 << 32
	use := func(id drawnText) uint64 {
		if found != nil {
			found[id.draw] = id.radix
		}
		return firstID + uint64(id.draw)
	}
	if goja.IsNumber(value) && found != nil {
		if draw, ok := h.drawn.byNumber[value.ToFloat()]; ok {
			return use(drawnText{draw: draw, radix: 10})
		}
	}
	if h.names == nil && h.drawn.byNumber == nil || !goja.IsString(value) || gojax.Size(value) > longestKey {
		return h.Of(value)
	}
	var hash uint64
	isPlain := true
	for text := value.String(); text != ""; {
		part, length := uint64(text[0]), 1
		if id, digits := h.drawn.startOf(text); digits > 0 {
			part, length = use(id), digits
		}
		for _, each := range h.lengths {
			if number, ok := h.names[text[:min(each, len(text))]]; ok {
				part, length = firstName+number, each
			}
		}
		hash, text, isPlain = Mix(hash, part), text[min(length, len(text)):], isPlain && part < firstName
	}
	if isPlain {
		return h.Of(value)
	}
	return hash
}
