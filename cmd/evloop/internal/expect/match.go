package expect

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"evloop/engine"
)

// Rules say how an answer is compared.
type Rules struct {
	// Strict allows no other spelling than the snippet's own.
	Strict bool
	// Browser means that an uncaught error is reported, and the snippet goes on.
	Browser bool
}

// Allows reports whether some order of the answer has an outcome's lines and exit code.
func (a *Answer) Allows(outcome *engine.Outcome, rules Rules) bool {
	return slices.ContainsFunc(a.Matching(outcome, rules), func(order int) bool { return a.ExitFits(order, outcome, rules) })
}

// Matching lists the orders that have an outcome's lines. Those that are spelt exactly hide the others.
func (a *Answer) Matching(outcome *engine.Outcome, rules Rules) (orders []int) {
	if a.Note != nil && !a.isWholeOnly(rules) {
		if a.Note.holds(outcome, a.Words) {
			return []int{0}
		} else if a.Note.Scope == Statement {
			return nil
		}
	}
	if a.Options != nil {
		if a.optionHolds(a.Orders[0].Lines[0], outcome) {
			return []int{0}
		}
		return nil
	}
	printed := linesOf(outcome)
	for i, order := range a.Orders {
		if a.ExitOnly || matchExactly(order.Lines, printed, a.Unordered) {
			orders = append(orders, i)
		}
	}
	if orders != nil || rules.Strict {
		return orders
	}
	items := itemsOf(printed)
	for i, order := range a.Orders {
		lines := order.Lines
		for sequels := order.Sequels; ; sequels = sequels[1:] {
			r := order.reading(lines, items, outcome, rules)
			if a.Unordered && r.cover().whole(len(items)) || !a.Unordered && (r.inOrder() || a.showsSameObjects(lines, items)) {
				orders = append(orders, i)
				break
			}
			if len(sequels) == 0 {
				break
			}
			lines = slices.Concat(lines, sequels[0])
		}
	}
	return orders
}

// AllowsEnd reports whether a fence without a heading has the last lines of an outcome. It may be meant for the last statements.
func (a *Answer) AllowsEnd(outcome *engine.Outcome, rules Rules) bool {
	const mostLeftOut = 100
	for from := 1; a.Confidence == Implied && a.Orders[0].Slot.Opening != "" && from < min(len(outcome.Output), mostLeftOut); from++ {
		if a.Allows(&engine.Outcome{Output: outcome.Output[from:]}, rules) {
			return true
		}
	}
	return false
}

// showsSameObjects allows for consoles, which differ in the names of classes in the order of keys and in escapes.
func (a *Answer) showsSameObjects(lines []string, items []item) bool {
	text := strings.Join(uncomment(lines), "\n")
	if !strings.ContainsAny(text, "{[") && !strings.Contains(text, `\u`) ||
		slices.ContainsFunc(items, func(it item) bool { return it.literal }) {
		return false
	}
	var printed []string
	for _, it := range items {
		printed = append(printed, it.text)
	}
	return comparison{words: a.Words, keepsLines: true}.same(unescape(text), valuesIn(printed))
}

// ExitFits reports whether an order allows an outcome's exit code. Only evloop's own syntax implies 0, and
// even there a copy of the crash's message will do.
func (a *Answer) ExitFits(order int, outcome *engine.Outcome, rules Rules) bool {
	code, stated := a.ExitOf(order)
	if a.Options != nil || a.IsBeside(rules) {
		return true
	}
	if code == outcome.Exit || stated || rules.Strict {
		return code == outcome.Exit
	}
	return a.Confidence < Declared || a.TellsOfCrash(outcome)
}

// TellsOfCrash reports whether the answer has the message of the error that ended a run.
func (a *Answer) TellsOfCrash(outcome *engine.Outcome) bool {
	if a.Options != nil {
		return errorName().MatchString(a.Orders[0].Lines[0])
	}
	return slices.ContainsFunc(a.Orders, func(order Order) bool {
		return slices.ContainsFunc(order.Lines, func(line string) bool {
			return tellsOfCrash(line, outcome) && !slices.Contains(outcome.Output, line)
		})
	})
}

// printedLine is a line of an outcome.
type printedLine struct {
	text string
	// masked is text with NUL for each clock reading, or empty if it has none.
	masked string
	// index is its place in the outcome.
	index int
}

var (
	stackFrame = pattern(`^\s+at .*(?::\d+:\d+\)?|<anonymous>\)?|\(index \d+\))( \{)?\s*$`)
	colourCode = pattern("\x1b\\[[0-9;]*m")
)

// linesOf leaves out what no file can be held to: stack frames, and white space at the ends.
func linesOf(outcome *engine.Outcome) (lines []printedLine) {
	for i, text := range outcome.Output {
		if isFrame, brace := frame(text); isFrame && len(lines) > 0 {
			lines[len(lines)-1].text += brace
			continue
		}
		line := printedLine{text: strings.TrimRight(text, " \t\r"), index: i}
		if i < len(outcome.Masked) && outcome.Masked[i] != text {
			line.masked = strings.TrimRight(outcome.Masked[i], " \t\r")
		} else if slices.Contains(outcome.ClockLines, i) {
			line.masked = number().ReplaceAllString(line.text, "\x00")
		}
		lines = append(lines, line)
	}
	return trimBlank(lines, func(line printedLine) string { return line.text })
}

// IsStackFrame reports whether a printed line is one that answers leave out.
func IsStackFrame(line string) bool {
	is, _ := frame(line)
	return is
}

// frame also returns the brace with which the properties of an error open after its last frame.
func frame(line string) (is bool, brace string) {
	if !strings.Contains(line, " at ") {
		return false, ""
	}
	if match := stackFrame().FindStringSubmatch(line); match != nil {
		return true, match[1]
	}
	return false, ""
}

func trimBlank[T any](lines []T, text func(T) string) []T {
	for len(lines) > 0 && isBlank(text(lines[0])) {
		lines = lines[1:]
	}
	for len(lines) > 0 && isBlank(text(lines[len(lines)-1])) {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// Spell returns an outcome's lines as an answer has them.
func Spell(outcome *engine.Outcome) (lines []string) {
	for _, line := range linesOf(outcome) {
		lines = append(lines, escape(line.text))
	}
	return lines
}

// escape turns a line into a string literal if it would end its comment or fence, or be read as evloop's syntax.
func escape(line string) string {
	bare := strings.TrimLeft(line, " \t/*!")
	_, isExit := ParseExit(bare)
	_, isHeading := headingAt(bare, true)
	unsafe := func(r rune) bool { return r != '\t' && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }
	if !isExit && !isHeading && !strings.HasPrefix(bare, "evloop:") && !strings.ContainsFunc(line, unsafe) && !closingMark().MatchString(line) {
		return line
	}
	return markBreaker.Replace(strconv.Quote(line))
}

var markBreaker = strings.NewReplacer("*/", `*\x2f`, "</", `<\x2f`, "-->", `--\x3e`, "!>", `!\x3e`, "<!", `<\x21`)

var closingMark = pattern("(?i)^\\s*(?:```|~~~)|\\*/|--!?>|<!--|</script")

func matchExactly(written []string, printed []printedLine, unordered bool) bool {
	lines := linesOf(&engine.Outcome{Output: written})
	if len(lines) != len(printed) {
		return false
	}
	printed = slices.Clone(printed)
	dedent(lines)
	dedent(printed)
	same := func(written string, p printedLine) bool {
		if written == p.text || p.masked != "" && sameButForClock(written, p) {
			return true
		}
		literal, err := strconv.Unquote(written)
		return err == nil && escape(literal) != literal && strings.TrimSpace(literal) == strings.TrimSpace(p.text)
	}
	for _, line := range lines {
		at := 0
		if unordered {
			at = max(0, slices.IndexFunc(printed, func(p printedLine) bool { return same(line.text, p) }))
		}
		if !same(line.text, printed[at]) {
			return false
		}
		printed[at] = printed[0]
		printed = printed[1:]
	}
	return true
}

// dedent removes the indentation that all lines share, which in a comment is a matter of layout.
func dedent(lines []printedLine) {
	shared := -1
	for _, line := range lines {
		if indent := len(line.text) - len(strings.TrimLeft(line.text, " \t")); line.text != "" && (shared < 0 || indent < shared) {
			shared = indent
		}
	}
	for i, line := range lines {
		if shared > 0 && line.text != "" {
			lines[i] = printedLine{line.text[shared:], line.masked[min(shared, len(line.masked)):], line.index}
		}
	}
}
