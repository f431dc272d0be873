package expect

import (
	"slices"
	"strings"

	"evloop/engine"
)

// reading is an answer as a row of tokens, with the stretches that may be passed over as remarks and separators.
// Every printed line must be spelt out by the other tokens, so no tolerance can hide a missing or misplaced one.
type reading struct {
	items []item
	words []word
	// keys has the key of each item.
	keys    map[string]bool
	anyCase bool
}

type word struct {
	token
	// line is the line that it is in, and first says whether it begins that.
	line  string
	first bool
	// skips are the words at which the answer may go on if a remark or a separator starts here.
	skips []int
	// last means that the answer may end here, before a crash dump or an explanation.
	last bool
}

const lineBreak = "\n"

// longLine is the length beyond which an author may wrap a printed line.
const longLine = 60

func (o *Order) reading(lines []string, items []item, outcome *engine.Outcome, rules Rules) *reading {
	r := &reading{items: items, keys: map[string]bool{}, anyCase: o.anyCase}
	for _, it := range items {
		r.keys[keyOf(it.tokens)] = true
	}
	lines = uncomment(lines)
	if len(lines) == 1 && len(items) > 1 && !slices.ContainsFunc(items, func(it item) bool { return strings.ContainsAny(it.text, "[]") }) {
		lines = []string{strings.Trim(lines[0], "[] ")} // The list is written as an array.
	}
	crashTold := -1
	for i, line := range lines {
		if tellsOfCrash(line, outcome) {
			crashTold = i
		}
	}
	for i, line := range lines {
		line = respell(line)
		first := len(r.words)
		r.addLine(line)
		w := &r.words[first]
		isFrame, _ := frame(" " + line)
		isRemark := isFrame || prompt().MatchString(line) || aside().MatchString(line) || rules.Browser && uncaught().MatchString(line)
		if isRemark && !r.keys[keyOf(tokenize(line, nil))] {
			w.skips = append(w.skips, len(r.words))
		}
		if i == 0 && o.Slot.Unheaded {
			heading := len(looseHeading().FindString(line))
			w.skips = append(w.skips, slices.IndexFunc(r.words, func(w word) bool { return w.start >= heading }))
			w.skips = slices.DeleteFunc(w.skips, func(to int) bool { return to == 0 })
		}
		inDump := i == crashTold || i < crashTold && (dumpStart().MatchString(line) || uncaught().MatchString(line))
		w.last = (inDump || o.beginsNotes(lines, i)) && !r.namesItem(lines[i+1:])
	}
	return r
}

func (r *reading) namesItem(lines []string) bool {
	return slices.ContainsFunc(lines, func(line string) bool {
		return slices.ContainsFunc(r.items, func(it item) bool { return it.text == strings.TrimSpace(line) })
	})
}

func (r *reading) addLine(line string) {
	tokens := append(tokenize(line, figuresIn(line)), token{text: lineBreak, start: len(line)})
	first := len(r.words)
	wordAt := func(offset int) int {
		at, _ := slices.BinarySearchFunc(tokens, offset, func(t token, offset int) int { return t.start - offset })
		return first + at
	}
	for i, t := range tokens {
		w, rest := word{token: t, line: line, first: i == 0}, line[t.start:]
		skip := func(match []int) {
			if match == nil {
				return
			}
			// What is also a printed line must count as one.
			if to := wordAt(t.start + match[1]); to > first+i && !r.keys[keyOf(tokens[i:to-first])] {
				w.skips = append(w.skips, to)
			}
		}
		if w.first {
			skip(opener().FindStringIndex(rest))
		} else {
			skip(separator().FindStringIndex(rest))
			skip(closer().FindStringIndex(rest))
		}
		// In "f(x)" the brackets are part of the text.
		if i == 0 || !strings.HasPrefix(rest, "(") || isSpelling(rune(line[t.start-1])) {
			skip(bracketed().FindStringIndex(rest))
		}
		if t.text == lineBreak {
			w.skips = []int{first + i + 1}
		}
		r.words = append(r.words, w)
	}
}

// spells returns the word after an item, if the answer has that at a word.
func (r *reading) spells(it item, at int) (next int, ok bool) {
	if at < len(r.words) && it.literal && (!r.words[at].first || strings.TrimSpace(r.words[at].line) != it.text) {
		return 0, false
	}
	depth := 0
	for i, t := range it.tokens {
		// An object may be spread over more lines than it was printed in, and a long line may be wrapped.
		for (depth > 0 || i > 0 && len(it.text) > longLine) && at < len(r.words) && r.words[at].text == lineBreak {
			at++
		}
		if at == len(r.words) || !t.spelt(r.words[at].token, r.anyCase) {
			return 0, false
		}
		switch at++; t.text {
		case "{", "[":
			depth++
		case "}", "]":
			depth--
		}
	}
	return at, true
}

// inOrder reports whether the answer is the items in their order, with nothing else but remarks and separators.
func (r *reading) inOrder() bool {
	reached := r.closure([]int{0})
	for _, it := range r.items {
		if reached = r.closure(r.after(it, reached)); len(reached) == 0 {
			return false
		}
	}
	return slices.ContainsFunc(reached, func(at int) bool { return at == len(r.words) || r.words[at].last })
}

// after returns the words that follow an item, wherever it is spelt at one of the given words.
func (r *reading) after(it item, words []int) (after []int) {
	for _, at := range words {
		if next, ok := r.spells(it, at); ok {
			after = append(after, next)
		}
	}
	return after
}

// closure adds the words that skipping leads to.
func (r *reading) closure(words []int) (reached []int) {
	seen := map[int]bool{}
	for len(words) > 0 {
		at := words[0]
		if words = words[1:]; !seen[at] {
			if seen[at], reached = true, append(reached, at); at < len(r.words) {
				words = append(words, r.words[at].skips...)
			}
		}
	}
	return reached
}
