package document

import (
	"slices"
	"strings"

	"evloop/cmd/evloop/internal/expect"
)

// nearby is how many lines of prose may part a fence from a sentence that gives its output.
const nearby = 1

// readBefore reads the paragraph or the title before a fence. Up to the offset spoken, the text is about an earlier one.
func (f *follower) readBefore(before []block, spoken int) {
	for len(before) > 0 && before[len(before)-1].kind == htmlComment {
		before = before[:len(before)-1]
	}
	if len(before) == 0 {
		return
	}
	b := before[len(before)-1]
	if b.kind != prose && b.kind != title || len(b.lines) == 0 {
		return
	}
	line := b.lines[len(b.lines)-1]
	line.text = withoutTags(line.text)
	f.question = line.text
	if _, back := expect.Points(line.text); back || line.span.Start <= spoken || b.kind == title || !statesValues(line.text) {
		return
	}
	if h, _ := expect.ParseLeadIn(line.text); !f.readSentence(line) {
		f.readLeadIn(h, line)
	}
	f.open = nil
}

// statesValues reports whether a line says what is printed, and says no more.
func statesValues(line string) bool {
	_, isSentence := expect.ParseSentence(line)
	h, ok := expect.ParseLeadIn(line)
	return isSentence || ok && h.Confidence >= expect.Headed && !h.Or && expect.SpeaksOfPrinting(line[:h.Rest]) && strings.Trim(line[h.Rest:], " *_") != ""
}

// leavesToNext decides whose output the paragraph before the next fence gives.
func (f *follower) leavesToNext(b block) bool {
	if b.kind != prose || len(b.lines) != 1 || !statesValues(withoutTags(b.lines[0].text)) || f.options != nil {
		return false
	}
	ahead, back := expect.Points(b.text())
	return !back && (ahead || f.isAnswered || f.claims != nil || f.passed > nearby)
}

// readSentence reports whether a line is one such as "This prints `1` and `2`."
func (f *follower) readSentence(line blockLine) bool {
	values, ok := expect.ParseSentence(line.text)
	if !ok || f.supposed || f.passed > nearby || f.options != nil {
		return false
	}
	start := line.span.End - len(line.text)
	order := expect.Order{Slot: expect.Slot{Form: expect.InProse, Body: expect.Span{Start: start + values.Start}}}
	order.Add(strings.ReplaceAll(line.text[values.Start:values.End], " then `", " and then `"), start+values.End)
	f.add(expect.Heading{Confidence: expect.Introduced}, line.span.Start, order)
	return true
}

func (f *follower) optionAt(key string) int {
	return slices.IndexFunc(f.options, func(o expect.Option) bool { return strings.EqualFold(o.Key, key) })
}

// readVerdict reports whether a line names the right option of a multiple choice.
func (f *follower) readVerdict(line blockLine) bool {
	if len(f.options) < 2 {
		return false
	}
	match := verdict().FindStringSubmatch(line.text)
	if match == nil && f.lead != nil {
		match = verdict().FindStringSubmatch("Answer: " + line.text) // The heading is on a line of its own.
	}
	if match == nil || f.optionAt(match[1]) < 0 {
		return false
	}
	f.spoken, f.claims = line.span.Start, slices.DeleteFunc(f.claims, func(c Claim) bool { return c.Confidence < expect.Headed })
	if answer := expect.Choice(f.question, f.options, f.options[f.optionAt(match[1])]); answer != nil {
		answer.Offset = line.span.Start
		f.claims = append(f.claims, Claim{answer, f.text})
	}
	return true
}
