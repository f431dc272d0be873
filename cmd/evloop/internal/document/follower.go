package document

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"evloop/cmd/evloop/internal/expect"
)

// follower reads the blocks after a snippet's fence for its answers.
type follower struct {
	text   *Text
	claims []Claim
	// lead is the heading that announces the next block, and leadAt is its offset.
	lead   *expect.Heading
	leadAt int
	// open is the answer that an "Or:" or an "Exit:" would add to.
	open *expect.Answer
	// passed counts the lines of prose so far, and supposed means that one spoke of changing the code.
	passed   int
	supposed bool
	// question is the line before the fence, and options are those of a multiple choice.
	question string
	options  []expect.Option
	// isAnswered means that the snippet's comments have answers.
	isAnswered bool
	// spoken is the offset of the latest line that gave an answer, and prompt the command of the latest transcript.
	spoken int
	prompt string
}

var (
	tag = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)</?(?:details|summary|p|b|i|em|strong|div|span|br|h\d)\b[^>]*>|^\s*:::\s*\w*`)
	})
	// command is a fence that only says how to run the snippet.
	command = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\A[$>❯ ]*(?:node|deno|bun|npx) .*\s*\z`) })
	session = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\A\s*[$>❯%] ?(?:node|deno|bun|npx) `) })
	option  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\W*([A-Fa-f1-6])\**\s*(?:[:：、．)]|\.\s)\**\s*(.+)`)
	})
	// verdict names the right option in a word or two of any language, as "Answer: B" and "Ответ: B" do.
	verdict = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[^\pL\d]*(?:\pL{2,}\pM* ?){1,4}[*_ ]*[:：][\s*_(\x60]*([A-Fa-f1-6])(?:[\s*_)\x60.。]*$|\**[:)]\s)`)
	})
)

// read returns how many blocks belong to the answers.
func (f *follower) read(blocks []block) (taken int) {
	for i, b := range blocks {
		switch b.kind {
		case htmlComment:
		case rule:
			if f.lead = nil; f.claims != nil {
				return taken
			}
		case fence, indented:
			if command().MatchString(b.text()) {
				continue
			}
			if !f.readCode(b) {
				return taken
			}
			taken = i + 1
		default:
			if b.list != nil && f.lead != nil && !option().MatchString(b.text()) {
				f.readList(blocks[i:])
			}
			if i+1 < len(blocks) && extensionOf(blocks[i+1]) != "" && f.leavesToNext(b) || !f.readProse(b) {
				return taken
			}
		}
	}
	return taken
}

func withoutTags(line string) string {
	return tag().ReplaceAllStringFunc(line, func(tag string) string { return strings.Repeat(" ", len(tag)) })
}

// readProse returns false at the title of another section, and where the explanation of a multiple choice begins.
func (f *follower) readProse(b block) bool {
	for _, line := range b.lines {
		text := withoutTags(line.text)
		if strings.TrimSpace(text) == "" {
			continue
		}
		if code, ok := expect.ParseExit(strings.Trim(text, "*`")); ok && f.open != nil {
			f.open.Orders[len(f.open.Orders)-1].Exit = &expect.Exit{Code: code, Span: line.span}
			continue
		}
		if f.readVerdict(blockLine{text, line.span}) {
			return false
		}
		h, ok := expect.ParseLeadIn(text)
		if b.kind == title && (!ok || h.Confidence < expect.Headed) {
			return false
		}
		if !ok || !h.Or {
			f.open = nil
		}
		if match := option().FindStringSubmatch(text); match != nil && b.kind == prose {
			if f.optionAt(match[1]) < 0 {
				f.options = append(f.options, expect.Option{Key: match[1], Text: strings.TrimSpace(match[2])})
			}
		}
		if f.lead = nil; !f.readSentence(blockLine{text, line.span}) && ok {
			f.readLeadIn(h, blockLine{text, line.span})
		}
		f.passed++
		f.supposed = f.supposed || !ok && expect.Supposes(text)
	}
	return true
}

func (f *follower) readLeadIn(h expect.Heading, line blockLine) {
	const farthest = 6
	if f.supposed || f.passed > farthest {
		h.Confidence = min(h.Confidence, expect.Introduced)
	}
	rest := strings.TrimSpace(line.text[h.Rest:])
	switch {
	case rest == "":
		f.lead, f.leadAt = &h, line.span.Start
	case h.Or, h.Confidence < expect.Headed && (f.supposed || f.passed > nearby || f.options != nil):
	default:
		if h.Confidence < expect.Headed || !strings.ContainsAny(rest, ",，、→>`") {
			h.Confidence = expect.Implied
		}
		start := line.span.End - len(strings.TrimLeft(line.text[h.Rest:], " \t"))
		order := expect.Order{Slot: expect.Slot{Form: expect.InProse, Body: expect.Span{Start: start}}}
		order.Add(strings.Trim(rest, "*"), start+len(strings.TrimRight(rest, ".。")))
		f.add(h, line.span.Start, order)
	}
}

// add keeps the first answer for each host, unless a later one is surer.
func (f *follower) add(h expect.Heading, at int, order expect.Order) {
	if f.lead, f.spoken = nil, max(f.spoken, at); h.Or {
		if f.open != nil {
			f.open.Orders = append(f.open.Orders, order)
		}
		return
	}
	f.open = &expect.Answer{Offset: at, Confidence: h.Confidence, Host: h.Host, Unordered: h.Unordered, Orders: []expect.Order{order}}
	switch known := slices.IndexFunc(f.claims, func(c Claim) bool { return c.Host == h.Host }); {
	case known < 0:
		f.claims = append(f.claims, Claim{f.open, f.text})
	case f.claims[known].Confidence < h.Confidence:
		f.claims[known].Answer = f.open
	}
}
