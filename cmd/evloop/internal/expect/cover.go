package expect

import (
	"slices"
	"strings"
)

// coverage is an answer taken apart without regard to order.
type coverage struct {
	// pieces are the printed lines that it names, and whatever lies between them, as they come.
	pieces []piece
	// found counts the printed lines that it names, and stray the other pieces.
	found, stray int
}

type piece struct {
	text    string
	printed bool
	// index is the place of a printed line in the outcome.
	index int
}

func (c coverage) whole(items int) bool { return c.found == items && c.stray == 0 }

func (r *reading) cover() coverage { return r.coverFrom(0) }

// coverFrom takes the longest item that fits at each word. An item that is named too often is stray.
func (r *reading) coverFrom(at int) (c coverage) {
	used := make([]bool, len(r.items))
	line, strayFrom := "", -1
	endStray := func(to int) {
		if strayFrom >= 0 {
			c.pieces = append(c.pieces, piece{text: strings.TrimFunc(line[strayFrom:to], isSpelling)})
			c.stray, strayFrom = c.stray+1, -1
		}
	}
	for at < len(r.words) {
		w := r.words[at]
		line = w.line
		best, next := -1, at
		for i, it := range r.items {
			if end, ok := r.spells(it, at); ok && (end > next || end == next && used[best] && !used[i]) {
				best, next = i, end
			}
		}
		// In "1. start" the number is no printed line, even if the snippet prints 1.
		numbered := w.first && len(w.skips) > 0 && w.skips[0] > next && next < len(r.words) && strings.ContainsAny(r.words[next].text, ".)")
		// Nor is a word within an object that the answer spells otherwise.
		inObject := strayFrom >= 0 && strings.Count(line[strayFrom:w.start], "{") > strings.Count(line[strayFrom:w.start], "}")
		switch {
		case best >= 0 && !numbered && !inObject:
			endStray(w.start)
			c.pieces = append(c.pieces, piece{r.items[best].text, true, r.items[best].index})
			if at = next; used[best] {
				c.stray++
			} else {
				c.found, used[best] = c.found+1, true
			}
		case w.last:
			return c
		case len(w.skips) > 0:
			endStray(w.start)
			at = slices.Max(w.skips)
		default:
			if at++; strayFrom < 0 {
				strayFrom = w.start
			}
		}
	}
	return c
}
