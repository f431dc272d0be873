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

// FromBrowser reports whether the answer was copied from a browser's console, where an uncaught error ends nothing.
func (a *Answer) FromBrowser() bool {
	lines := a.Orders[0].Lines
	at := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "Uncaught") && browserOnly().MatchString(line) })
	return at >= 0 && (strings.Contains(lines[at], "(in promise)") || at < len(lines)-1)
}

// The doubts.
const (
	noAnswer = "nothing near it reads as its output"
	abridged = "its answer is abridged"
	isProse  = "its answer is prose"
)

// Doubt says why a text is not the whole output of its snippet, or returns "". It goes by the form of the text and the
// words of the code, and never by what is printed, so a wrong answer is as much an answer as a right one.
func (a *Answer) Doubt() string {
	switch {
	case a.ExitOnly, a.Note != nil && a.Note.Scope != WholeOrStatement:
		return ""
	case a.Options != nil:
		return a.doubtOption()
	}
	order := &a.Orders[0]
	lines := order.Stated()
	values, strangers, sentences := 0, 0, 0
	for _, line := range lines {
		switch {
		case a.Words.readsAsOutput(line):
			values++
		case a.Words.likeness(strings.ReplaceAll(line, "`", "")) == bare:
			strangers++
		case hedge().MatchString(line) && a.Confidence >= Headed:
			return isProse
		case isSentence(line):
			sentences++
		}
	}
	inline := order.Slot.Inline || order.Slot.Form == InProse
	switch {
	case a.Confidence == Implied && (values == 0 || values+strangers < len(lines) || strangers > values),
		a.Confidence == Introduced && (values+strangers == 0 || 3*(values+strangers) < 2*len(lines)):
		return noAnswer
	case slices.ContainsFunc(lines, a.Words.elides):
		return abridged
	case sentences > values && (inline || a.Confidence < Declared && order.Slot.Form == InComment):
		return isProse
	}
	return ""
}

// Stated leaves out blank lines, prompts, remarks and an explanation at the end.
func (o *Order) Stated() (stated []string) {
	lines := uncomment(o.Lines)
	for i, line := range lines {
		if o.beginsNotes(lines, i) {
			break
		}
		if i == 0 && o.Slot.Unheaded {
			line = line[len(looseHeading().FindString(line)):]
		}
		if isFrame, _ := frame(" " + line); !isBlank(line) && !isFrame && !prompt().MatchString(line) && !aside().MatchString(line) {
			stated = append(stated, line)
		}
	}
	return stated
}

// IsTranscriptPrompt reports whether a line is the command with which a terminal's transcript opens.
func IsTranscriptPrompt(line string) bool {
	return prompt().MatchString(line) && strings.Trim(line, "$❯ ") != ""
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
