package expect

import (
	"slices"
	"strings"

	"evloop/engine"
)

var (
	// elision is how authors and browser consoles leave things out.
	elision = pattern(`(?i)\.\.\.|…|。。。|\betc\b|and so on|省略|ƒ|\bf \w* ?\(|: ?f\b|: ?function\b|__proto__|\[\[\w+\]\]|\bArray\(\d+\)|[:\[,] ?(?:Promise|Object|Array)\s*[,}\]]`)
	remark  = pattern(`(?i)\s(?://|\().*|^[\s.…]*(?:` + pause + `)[\s.…]*$`)
	// hedge admits that the answer is not the only one.
	hedge       = pattern(`(?i)\b(?:depends|var(?:y|ies)|random|not guaranteed|non-?deterministic|unpredictable|either)\b|不确定|不一定|随机|可能|不定|ランダム`)
	browserOnly = pattern(`(?m)^\W*Uncaught\b`)
)

// mostCovered bounds the lines that are compared without regard to order, which takes quadratic time.
const mostCovered = 2000

// Abridged reports whether the answer may leave something out on purpose.
func (a *Answer) Abridged() bool {
	return slices.ContainsFunc(a.Orders[0].Lines, func(line string) bool {
		return strings.ContainsAny(line, ".…。ƒ([_:,省") && elision().MatchString(line)
	})
}

// FromBrowser reports whether the answer was copied from a browser's console, where an uncaught error ends nothing.
func (a *Answer) FromBrowser() bool {
	lines := a.Orders[0].Lines
	at := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "Uncaught") && browserOnly().MatchString(line) })
	return at >= 0 && (strings.Contains(lines[at], "(in promise)") || at < len(lines)-1)
}

// Unrecognised says why a text that does not match an outcome should not be taken for a wrong answer.
// It returns "" if the text is an answer.
func (a *Answer) Unrecognised(outcome *engine.Outcome, rules Rules) string {
	order := &a.Orders[0]
	items := itemsOf(linesOf(outcome))
	const none = "nothing near it reads as its output"
	switch {
	case a.ExitOnly:
		return ""
	case a.Confidence >= Headed && !rules.Strict && a.Abridged() && !elidesAlike(order.Lines, outcome):
		return "its answer is abridged"
	case len(items) > mostCovered && a.Confidence >= Headed:
		return ""
	case len(items) > mostCovered:
		return none
	}
	c := order.reading(order.Lines, items, outcome, rules).cover()
	strays := func(has func(string) bool) bool {
		return slices.ContainsFunc(c.pieces, func(p piece) bool { return !p.printed && has(p.text) })
	}
	isProse := func(text string) bool { return isSentence(text) && !echoes(text, items) }
	inline := order.Slot.Inline || order.Slot.Form == InProse
	switch {
	case a.Confidence == Implied && (c.stray > 0 || c.found < 2 || 2*c.found <= len(items)),
		a.Confidence == Introduced && (2*c.found < len(items) || 2*c.stray > c.found || c.found == 0):
		return none
	case rules.Strict && a.Confidence >= Headed:
		return ""
	case a.Local && c.found < len(items) && (c.stray == 0 || len(order.Lines) < len(items)),
		a.Local && len(items) == 0 && outcome.Status != engine.Crashed:
		return "its answer is for a part of the code"
	case a.Confidence == Introduced && a.Abridged() && !elidesAlike(order.Lines, outcome):
		return none
	case a.Confidence == Declared && !inline:
		return ""
	case c.differsInObjectsOnly(items):
		return "its answer shows objects as another console does"
	case strays(func(text string) bool { return hedge().MatchString(text) && !echoes(text, items) }),
		strays(isProse) && (2*c.found <= len(items) || inline),
		inline && c.stray > 1 && c.stray >= c.found && isProse(order.Lines[0]):
		return "its answer is prose"
	case len(items) == 0 && a.Confidence < Declared && outcome.Status != engine.Crashed:
		return "it prints nothing, so its answer may be a value"
	}
	return ""
}

// echoes reports whether most words of a text are printed, so that it is a wrong line rather than prose.
func echoes(text string, items []item) bool {
	tokens, shared := tokenize(text, nil), 0
	for _, t := range tokens {
		isPrinted := func(it item) bool {
			return slices.ContainsFunc(it.tokens, func(p token) bool { return p.text == t.text })
		}
		if slices.ContainsFunc(items, isPrinted) {
			shared++
		}
	}
	return 2*shared > len(tokens)
}

// elidesAlike reports whether the dots in an answer are the snippet's own, as in "Loading...".
func elidesAlike(written []string, outcome *engine.Outcome) bool {
	return !slices.ContainsFunc(written, func(line string) bool {
		return elision().MatchString(remark().ReplaceAllString(line, "")) && !slices.ContainsFunc(outcome.Output, func(printed string) bool {
			return elision().MatchString(printed) && strings.Contains(line, strings.TrimSpace(printed))
		})
	})
}

// Nearest returns the order that has most in common with an outcome, with one printed line to a line where it can
// be taken apart, so that a comparison shows no differences of spelling.
func (a *Answer) Nearest(outcome *engine.Outcome, rules Rules) (nearest []string) {
	printed, most := Spell(outcome), -1
	items := itemsOf(linesOf(outcome))
	for i := range a.Orders {
		lines := trimBlank(a.Orders[i].Lines, func(line string) string { return line })
		if !rules.Strict && len(items) <= mostCovered {
			lines = a.Orders[i].apart(lines, items, outcome, rules)
		}
		shared := 0
		for shared < min(len(lines), len(printed)) && lines[shared] == printed[shared] {
			shared++
		}
		if shared > most {
			nearest, most = lines, shared
		}
	}
	return nearest
}

// apart leaves a line of a longer answer whole unless it is all printed lines and remarks.
func (o *Order) apart(lines []string, items []item, outcome *engine.Outcome, rules Rules) (parts []string) {
	for _, line := range uncomment(lines) {
		c := o.reading([]string{line}, items, outcome, rules).cover()
		if c.stray > 0 && (len(lines) > 1 || c.found == 0) || slices.Contains(outcome.Output, line) {
			parts = append(parts, line)
			continue
		}
		for _, p := range c.pieces {
			if p.printed {
				p.text = escape(strings.TrimRight(outcome.Output[p.index], " \t\r"))
			}
			parts = append(parts, p.text)
		}
	}
	return parts
}
