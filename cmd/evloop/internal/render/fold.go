package render

import "slices"

const (
	// shownRepeats is how often a shape is shown before it counts as familiar.
	shownRepeats = 3
	// shownAfterFold is how many items of a folded run are shown at its end.
	shownAfterFold = 3
	// rememberedShapes bounds the memory of a folder.
	rememberedShapes = 1 << 14
)

// folder hides the middle of each long run of familiar items. It looks for no period, so it also folds
// cycles of any length and timers that interleave irregularly, and it always shows an item that is new.
type folder[T any] struct {
	// least is the fewest items that are worth hiding.
	least int
	show  func(T)
	hide  func(T)
	// mark is called after the last hidden item of a run.
	mark func()

	run     []T
	folding bool
}

func (f *folder[T]) add(item T, familiar bool) {
	if !familiar {
		f.flush()
		f.show(item)
		return
	}
	f.run = append(f.run, item)
	f.folding = f.folding || len(f.run) >= f.least+shownAfterFold
	if f.folding {
		hidden := len(f.run) - shownAfterFold
		for _, old := range f.run[:hidden] {
			f.hide(old)
		}
		f.run = slices.Delete(f.run, 0, hidden)
	}
}

// flush ends the present run.
func (f *folder[T]) flush() {
	if f.folding {
		f.mark()
	}
	for _, item := range f.run {
		f.show(item)
	}
	f.run, f.folding = f.run[:0], false
}

// tally counts how often each shape was seen.
type tally map[shape]int

// see counts a shape and returns how often it was seen before.
func (t tally) see(s shape) int {
	if len(t) >= rememberedShapes {
		clear(t)
	}
	t[s]++
	return t[s] - 1
}

// shape is a hash of what an item looks like, apart from its numbers.
type shape uint64

// withNumber adds a number that does count. It is a round of FNV-1a.
func (s shape) withNumber(n int) shape {
	return (s ^ shape(n)) * 1099511628211
}

// withText adds text in which all runs of digits are alike, so that a counter does not change the shape.
func (s shape) withText(text string) shape {
	inNumber := false
	for i := range len(text) {
		digit := '0' <= text[i] && text[i] <= '9'
		if !digit {
			s = s.withNumber(int(text[i]))
		} else if !inNumber {
			s = s.withNumber('0')
		}
		inNumber = digit
	}
	return s.withNumber(-1)
}
