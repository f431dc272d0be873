package render

import (
	"hash/maphash"

	"evloop/cmd/evloop/internal/explain"
	"evloop/engine"
)

// departure returns the indexes of the first and the last line in which two outputs differ.
func departure(a, b *engine.Outcome) (first, last int, differ bool) {
	for i := range max(len(a.Output), len(b.Output)) {
		if !explain.SameLine(a, b, i) {
			if last = i; !differ {
				first, differ = i, true
			}
		}
	}
	return first, last, differ
}

// sameOutcome lets a run that --until stopped fall short of the other.
func sameOutcome(a, b *engine.Outcome) bool {
	if len(a.Output) > len(b.Output) {
		a, b = b, a
	}
	first, _, differ := departure(a, b)
	if a.Status == engine.Stopped {
		return !differ || first == len(a.Output)
	}
	return !differ && !pagesDiffer(a, b) && (a.EndsLike(b) || b.Status == engine.Stopped)
}

// differing is the range of indexes that is shown of an output.
type differing struct {
	from, to int
}

// excerptOfDifference shows short outputs whole, and of longer ones the place where they differ.
func excerptOfDifference(a, b *engine.Outcome, noFold bool) differing {
	const mostLines, contextLines = 12, 2
	length := max(len(a.Output), len(b.Output))
	if noFold || length <= mostLines {
		return differing{0, length}
	}
	first, last, differ := departure(a, b)
	if !differ {
		first, last = length, length
	}
	from := max(first-contextLines, 0)
	return differing{from, min(last+1+contextLines, from+mostLines, length)}
}

// standing is where one line of the typical output stands in all the outcomes.
type standing struct {
	earliest, latest int
	// moves means that other lines come before it in some outcome.
	moves     bool
	printedBy int
}

// standings has an entry for each line of the first outcome. Equal lines are told apart by their turn.
func standings(outcomes []engine.Outcome) []standing {
	type identity struct {
		text shape
		turn int
	}
	typical := len(outcomes[0].Output)
	list, typicalBefore := make([]standing, typical), make([]shape, typical)
	indexes := map[identity]int{}
	for n := range outcomes {
		o, turns := &outcomes[n], map[shape]int{}
		// before is a sum of hashes, and so stands for the earlier lines in any order.
		var before shape
		for i := range o.Output {
			text := shape(maphash.String(lineSeed, explain.Comparable(o, i)))
			id := identity{text, turns[text]}
			turns[text]++
			if n == 0 {
				indexes[id], list[i].earliest, typicalBefore[i] = i, i, before
			}
			if home, known := indexes[id]; known {
				s := &list[home]
				s.earliest, s.latest = min(s.earliest, i), max(s.latest, i)
				s.moves = s.moves || before != typicalBefore[home]
				s.printedBy++
			}
			before += text
		}
	}
	return list
}

// lineSeed differs between processes, which is harmless since hashes are only compared.
var lineSeed = maphash.MakeSeed()
