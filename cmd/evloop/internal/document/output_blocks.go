package document

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"evloop/cmd/evloop/internal/expect"
)

// outputLanguages are those that authors give to a fence of output, besides JavaScript's.
var outputLanguages = []string{
	"", "text", "txt", "plain", "plaintext", "none", "output", "stdout", "log", "console", "terminal", "sh", "shell", "bash", "zsh",
	"cmd", "powershell", "json", "yaml", "markdown", "md",
}

// readCode returns false for a block that is no output.
func (f *follower) readCode(b block) bool {
	text, isScript := b.text(), extensionOf(b) != ""
	if isScript && (printsSomething(text) && !strings.Contains(text, "    at ") || f.lead == nil) {
		return false
	}
	h, at := expect.Heading{}, b.opening.Start
	own, titled := expect.ParseHeading(strings.TrimLeft(f.text.Plain[b.opening.Start:b.opening.End], "`~ abcdefghijklmnopqrstuvwxyz:"))
	runs, prompt := transcriptsIn(b)
	switch {
	case prompt != "" && prompt == f.prompt && f.open != nil && f.lead == nil:
		h.Or = true
	case f.lead != nil:
		h, at = *f.lead, f.leadAt
	case f.claims != nil && f.claims[len(f.claims)-1].Confidence > expect.Implied, f.supposed, !slices.Contains(outputLanguages, b.language):
		return false
	case b.language == "output" || titled && !own.Or:
		h.Confidence = expect.Headed
	case session().MatchString(text):
		h.Confidence = expect.Introduced
	}
	if isScript && looksLikeCode(text) {
		return false
	}
	slot := expect.Slot{Form: expect.InBlock}
	if b.kind == fence {
		slot.Body, slot.Margin = expect.Span{Start: b.opening.End, End: b.opening.End}, f.text.marginAt(b.opening.Start)
		slot.Opening, slot.Closing = f.text.Plain[b.opening.Start:b.opening.End], f.text.fenceMark(b)
	} else {
		start := b.lines[0].span.Start
		slot.Body.Start, slot.Margin = f.text.lineStart(start)-1, f.text.marginAt(start)
		at = max(at, f.leadAt)
	}
	order := expect.Order{Slot: slot, IsTranscript: h.Or && f.lead == nil}
	for _, line := range b.lines {
		order.Add(line.text, line.span.End)
	}
	if b.kind == fence {
		order.Slot.End = f.text.fenceEnd(b)
	}
	if at == 0 {
		at = order.Slot.End
	}
	if f.prompt = prompt; len(runs) < 2 {
		f.add(h, at, order)
		return true
	}
	// The runs of different commands are not those of one snippet. None has a slot, since they share a fence.
	for i, lines := range runs {
		if h.Or = h.Or || i > 0; prompt != "" {
			f.add(h, at, expect.Order{Lines: lines, IsTranscript: true})
		}
	}
	return true
}

// transcriptsIn parts a block at each prompt, and returns the command if they all have the same.
func transcriptsIn(b block) (runs [][]string, prompt string) {
	var commands []string
	for _, line := range b.lines {
		if expect.IsTranscriptPrompt(line.text) {
			runs, commands = append(runs, nil), append(commands, strings.TrimSpace(line.text))
		}
		if runs != nil {
			runs[len(runs)-1] = append(runs[len(runs)-1], line.text)
		} else if strings.TrimSpace(line.text) != "" {
			return nil, ""
		}
	}
	if commands = slices.Compact(commands); len(commands) != 1 {
		return runs, ""
	}
	return runs, commands[0]
}

var statement = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^\s*(?:(?:const|let|var) \S+ = |function\b.*\(|class \w+.*\{|import .* from |export |return\b)|\) => \{|\);$`)
})

func looksLikeCode(text string) bool { return statement().MatchString(text) }

// readList takes the items of a list for lines, though they are as often a narrative.
func (f *follower) readList(blocks []block) {
	start := blocks[0].lines[0].span.Start
	lineStart := f.text.lineStart(start)
	order := expect.Order{Slot: expect.Slot{Form: expect.InBlock, Body: expect.Span{Start: lineStart - 1}, Margin: f.text.Plain[lineStart:start]}}
	for _, b := range blocks {
		if b.list != blocks[0].list {
			break
		}
		for _, line := range b.lines {
			order.Add(line.text, line.span.End)
		}
	}
	h := *f.lead
	h.Confidence = expect.Implied
	f.add(h, f.leadAt, order)
}
