package expect

import (
	"slices"
	"strings"
)

// noteReader finds the answers that stand beside statements.
type noteReader struct {
	Source
	text, outline string
	words         *Vocabulary
	lineEnds      []int
	// printers counts the places that name a function which prints.
	printers int
	marks    []mark
	// hasFootnotes means that a statement which prints nothing has a number too.
	hasFootnotes bool
	// hasValues means that comments give the values of expressions, as a console would.
	hasValues bool
	// isHistorical means that its errors may be those of an old engine.
	isHistorical bool
}

func newNoteReader(s *scanner, source Source, words *Vocabulary) *noteReader {
	r := &noteReader{Source: source, text: s.text, outline: string(s.outline), words: words, isHistorical: oldEngine().MatchString(s.text)}
	for at, c := range []byte(s.text) {
		if c == '\n' {
			r.lineEnds = append(r.lineEnds, at)
		}
	}
	r.printers = len(printer().FindAllStringIndex(r.outline, -1))
	return r
}

// sortOut tells the answers with a heading that are for the whole snippet from those for a statement, and drops remarks.
func (r *noteReader) sortOut(headed []headedAnswer) (answers []*Answer) {
	count := map[string]int{}
	for _, a := range headed {
		count[a.Host]++
	}
	for i, a := range headed {
		isAlone, isLast := count[a.Host] == 1, i == len(headed)-1 && !a.Local
		isPlain := a.Host == "" && !a.Unordered && len(a.Orders) == 1 && a.Orders[0].Exit == nil && len(a.Orders[0].Lines) > 0
		if isPlain && (a.Local || !isAlone || a.Confidence < Declared) {
			c := a.in
			c.lines, c.trailing = c.lines[a.line:], c.trailing && a.line == 0
			a.Note = r.note(c, true)
		}
		switch {
		case a.Note == nil && (isAlone && (a.Confidence == Declared || !a.Local || a.Host != "") || isLast && len(a.Orders[0].Lines) > 1):
		case a.Note == nil && isAlone && !a.in.trailing && len(a.Orders[0].Lines) > 1:
		case a.Note == nil:
			continue
		case isAlone && (isLast || r.printers == 1 && a.Confidence == Declared):
			a.Note.Scope = WholeOrStatement
		case isAlone || i == len(headed)-1:
			a.Note.Scope = StatementOrWhole
		}
		answers = append(answers, a.Answer)
	}
	return answers
}

// read takes a comment without a heading. whole is its reading as the whole output, if it has one.
func (r *noteReader) read(c comment, whole *Answer, isFirst bool) *Answer {
	if r.readMark(c) {
		return nil
	}
	n := r.note(c, false)
	if whole != nil && !r.maySumUp(c) {
		whole = nil
	}
	r.hasValues = r.hasValues || n == nil && c.code > 0 && r.lineAt(c.start) <= r.lineAt(c.after)+1 && r.words.likeness(c.lines[0].text) == literal
	switch {
	case n == nil && (c.trailing && r.printers == 0 || !isFirst && (c.trailing || len(c.lines) == 1)):
		return nil
	case n == nil && c.trailing && (whole == nil || len(wordsIn(c.lines[0].text)) < 2):
		return nil
	case n == nil:
		return whole
	case whole != nil:
		if whole.Note, n.Scope = n, StatementOrWhole; isFirst && !c.trailing && !n.throws && (r.printers > 1 || len(c.lines) > 1) {
			n.Scope = WholeOrStatement
		}
		return whole
	}
	order := Order{Lines: []string{n.text}, Slot: Slot{End: n.value.End}}
	return &Answer{Offset: n.value.Start, Note: n, Local: true, Orders: []Order{order}}
}

// maySumUp reports whether a last comment can be the whole output, and not the value of the expression before it.
func (r *noteReader) maySumUp(c comment) bool {
	s := r.statementBefore(c.after)
	switch {
	case c.trailing:
		return !r.hasValues && (s.isCall || s.prints)
	case r.lineAt(c.start) > r.lineAt(c.after)+1:
		return true
	}
	return !r.hasValues && endOfCall().MatchString(r.outline[max(0, c.after-len(");")):c.after])
}

var (
	// lead announces a value.
	lead = pattern(`(?i)^\s*(?:(?:={1,2}>|-{1,2}>|[→⇒]|=\s|>\s|now\s|still\s)\s*|` +
		`(?:(?:it|this|should|will|also|still|now|always|expected|console)\s+)*(?:outputs?|prints?|logs?|alerts?|shows?|displays?|returns?|results?|be|expected)\b(?:\s*[:：]|\s*(?:=>|->)|\s+is\b|\s)\s*|` +
		`(?:依次)?(?:输出|輸出|打印|返回|结果|結果|出力)(?:结果|結果)?[为是出]?\s*[:：]?\s*)+`)
	pointer   = pattern(`^[\s/]*(?:<-+|←|[✅❌👉]\x{fe0f}?)?\s*`)
	endOfCall = pattern(`[)}];?$`)
	// oldEngine is named where a snippet shows what once was an error.
	oldEngine = pattern(`\b(?:ES ?[35]|IE ?\d+)\b`)
	// shortened has dots within a word, or an object as a browser's console folds it.
	shortened = pattern(`\w(?:\.\.\.|…)\w|\bArray[(\[]\d+[)\]]\s*[,}\]]|__proto__:|\[\[[A-Z]\w+\]\]`)
	// example admits that the value is one of several.
	example = pattern(`(?i)\be\.g\.|\bfor (?:example|instance)\b|\bsomething like\b|\b(?:approx\w*|depending|might|maybe)\b|^\S+,? \(?or\b|例如|或|場合`)
)

// note returns nil for a remark. A heading is taken for a lead.
func (r *noteReader) note(c comment, isHeaded bool) *Note {
	first := slices.IndexFunc(c.lines, func(line commentLine) bool { return !isBlank(line.text) })
	if first < 0 || c.code == 0 || r.text[c.start] == '<' && !isHeaded {
		return nil
	}
	lines := slices.Clone(c.lines[first:])
	full := lines[0].text
	skip := len(pointer().FindString(full))
	leadLength := len(lead().FindString(full[skip:]))
	if h, _ := ParseHeading(full); isHeaded {
		skip, leadLength = 0, h.Rest
	}
	skip = len(full) - len(strings.TrimLeft(full[skip+leadLength:], " \t"))
	if lines[0].text, lines[0].start = full[skip:], lines[0].start+skip; isBlank(lines[0].text) {
		if lines = lines[1:]; len(lines) == 0 || leadLength == 0 {
			return nil
		}
	}
	s, isSure := r.subjectOf(c, leadLength > 0)
	if s.first == 0 {
		return nil
	}
	n := &Note{statement: s, file: r.Name}
	text := strings.TrimSpace(lines[0].text)
	if match := errorClaim().FindStringSubmatch(text); match != nil && (c.trailing || isSure && match[1] != "" && text != "Error" || isHeaded) {
		if r.isHistorical {
			return nil
		}
		n.throws, n.errorName = !s.isConstant, match[1]
		if s.whole.End > 0 && r.standsAlone(s.whole.Start, s.whole.End) {
			n.isProbed, n.isOutermost = n.throws, r.enclosing(s.whole.Start) < 0
		}
	}
	least := r.leastLikeness(s, c, leadLength > 0, isSure)
	if !n.throws && !s.prints && (!s.isCall || r.printers == 0 || strings.Contains(strings.ToLower(full[:skip]), "return")) {
		return nil
	}
	if !r.readValue(n, lines, least, c.trailing) {
		return nil
	}
	n.readings = append(n.readings, strings.TrimSpace(full))
	return n
}

// subjectOf finds the statement that a comment is about. isSure means that it cannot be about the next one.
func (r *noteReader) subjectOf(c comment, hasLead bool) (s statement, isSure bool) {
	if c.trailing {
		if rest, _, _ := strings.Cut(r.outline[c.start:], "\n"); !isBlank(rest) {
			return statement{}, false
		}
		return r.statementBefore(c.after), true
	}
	next := r.lineAt(c.lines[len(c.lines)-1].end()) // The index of the end of the next line.
	precedesCode := next < len(r.lineEnds) && strings.Trim(r.outline[r.lineEnds[next-1]:r.lineEnds[next]], " \t\n})];") != ""
	follows := r.lineAt(c.start) <= r.lineAt(c.after)+1 && isBlank(strings.ReplaceAll(r.text[c.after:c.start], "\n", ""))
	if !follows && (precedesCode || !hasLead && !isBlank(r.outline[c.after:])) {
		return statement{}, false
	}
	s = r.statementBefore(c.after)
	if precedesCode && !s.prints && !hasLead {
		return statement{}, false
	}
	return s, !precedesCode
}

// leastLikeness asks more of a comment the likelier it is to be a remark.
func (r *noteReader) leastLikeness(s statement, c comment, hasLead, isSure bool) likeness {
	switch {
	case hasLead && s.prints:
		return bare
	case !isSure:
		return literal
	case c.trailing && (!s.isConstant || len(strings.TrimSpace(c.lines[0].text)) == 1):
		return bare
	case len(c.lines) > 1 && r.words.readsAsOutput(c.lines[1].text), s.prints && !s.isConstant && len(c.lines) == 1:
		return bare
	}
	return familiar
}
