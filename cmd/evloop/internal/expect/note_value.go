package expect

import (
	"slices"
	"strings"
	"unicode"
)

var (
	// lastStep is the end of a calculation, such as "2 * 3 = 6" or "6.35 -> 6.4".
	lastStep = pattern(`^([^"'\[{]*)\s(?:=|-{1,2}>|=>|→)\s+(.+)$`)
	// labelled is a value after one word, as in "length 2".
	labelled = pattern(`^(\pL+):?\s+([^\pL(].*|true|false|undefined|null|NaN)$|^(\pL+):\s+(.+)$`)
	// joint is a word or two before an item of a list, which in some language may mean "and then".
	joint          = pattern(`,?\s(\p{Ll}+(?: \p{Ll}+)?)\s`)
	identifier     = pattern(`^[A-Za-z_$][\w$]*$`)
	trailingRemark = pattern(`(?m)[ \t]+(?://|<-|\(\pL).*$`)
)

// readValue fills in the text and the readings of a note, and reports whether the comment has the form of a value.
func (r *noteReader) readValue(n *Note, lines []commentLine, least likeness, isTrailing bool) bool {
	start := lines[0].start + len(lines[0].text) - len(strings.TrimLeft(lines[0].text, " \t"))
	span := func(from, to int) Span { return Span{r.Locate(start + from), r.Locate(start+to-1) + 1} }
	texts, taken := r.valueLines(lines, isTrailing)
	head, all := texts[0], texts[len(texts)-1]
	end := len(head)
	if !n.throws {
		end = r.endOfValue(head, least)
	} else if !strings.Contains(head, "Error: ") {
		end = r.words.cuts(head)[0]
	}
	if from, to := r.resultIn(head, n.statement); to > 0 && isTrailing && !n.throws {
		if n.result, n.resultAt = head[from:to], span(from, to); end == 0 {
			end = to
		}
	}
	if end == 0 || !n.throws && r.isRemark(n.statement, head, end) {
		return false
	}
	n.text, n.value = head[:end], span(0, end)
	if taken > 1 && (!isTrailing || strings.Contains(head, "\n")) {
		n.text, n.value.End = all, r.Locate(lines[taken-1].end())
	}
	if taken > 1 && !isTrailing {
		texts = []string{all, trailingRemark().ReplaceAllString(all, "")}
		n.margin = r.Margin + lines[1].margin
		n.readings, end = slices.Clone(texts), len(texts[1])
	}
	for _, text := range texts {
		for _, cut := range r.words.cuts(text) {
			if cut >= end {
				n.readings = append(n.readings, text[:cut])
			}
		}
	}
	if match := labelled().FindStringSubmatch(n.text); match != nil {
		if label := match[1] + match[3]; r.words.likeness(label) < literal && !r.words.quoted[strings.ToLower(label)] {
			n.afterLabel = match[2] + match[4]
		}
	}
	for _, text := range n.readings {
		n.lists = append(n.lists, joint().ReplaceAllStringFunc(text, func(words string) string {
			if slices.ContainsFunc(wordsIn(words), func(word string) bool { return r.words.likeness(word) >= familiar }) {
				return words
			}
			return ", "
		}))
	}
	n.isWords = r.words.likeness(n.text) < literal && n.result == "" && !n.throws &&
		!slices.ContainsFunc(wordsIn(n.text), func(word string) bool { return r.words.quoted[strings.ToLower(word)] })
	// The lines that do not look like values may be the rest of one that is wrapped.
	for _, line := range lines[taken:min(len(lines), mostNoteLines)] {
		all += "\n" + line.text
		n.readings = append(n.readings, all)
	}
	return true
}

const mostNoteLines = 100

// valueLines returns the first line of a value, and that with each further line that reads as output. An object counts
// as one line. taken is how many lines the last text has.
func (r *noteReader) valueLines(lines []commentLine, isTrailing bool) (texts []string, taken int) {
	text := strings.TrimSpace(lines[0].text)
	for taken = 1; taken < min(len(lines), mostNoteLines); taken++ {
		line := strings.TrimSpace(lines[taken].text)
		if strings.Count(text, "{")+strings.Count(text, "[") <= strings.Count(text, "}")+strings.Count(text, "]") {
			if line == "" || !r.words.readsAsOutput(line) && (isTrailing || r.words.likeness(line) < bare) {
				break
			}
			texts = append(texts, text)
		}
		text += "\n" + line
	}
	return append(texts, text), taken
}

// endOfValue returns the first offset up to which a text is like a value and after which it is a remark, or 0.
func (r *noteReader) endOfValue(text string, least likeness) int {
	for _, cut := range r.words.cuts(text) {
		like, rest := r.words.likeness(text[:cut]), strings.TrimSpace(text[cut:])
		// A sentence too begins with a word that the snippet lacks.
		isSetOff := len(rest) <= 1 || rest[0] == '(' || rest[0] == '/' || rest[0] == ',' && unicode.IsUpper(rune(text[0]))
		if like >= least && (like > bare || isSetOff) {
			return cut
		}
	}
	return 0
}

// resultIn finds the last step of a calculation. "x = 1" is one only beside a statement that prints x.
func (r *noteReader) resultIn(text string, s statement) (from, to int) {
	at := lastStep().FindStringSubmatchIndex(text)
	if at == nil || !s.prints {
		return 0, 0
	}
	left, result := text[strings.LastIndexByte(text[:at[3]], ' ')+1:at[3]], text[at[4]:]
	if strings.HasPrefix(text[at[3]:], " = ") && identifier().MatchString(left) && !strings.Contains(r.codeOf(s), "("+left+")") {
		return 0, 0
	}
	if cut := r.words.cuts(result)[0]; r.words.likeness(result[:cut]) >= bare {
		return at[4], at[4] + cut
	}
	return 0, 0
}

func (r *noteReader) codeOf(s statement) string {
	return strings.ReplaceAll(r.outline[s.Start:s.End], " ", "")
}

// isRemark finds the texts that look like a value up to an offset, and still make no claim.
func (r *noteReader) isRemark(s statement, text string, end int) bool {
	value := text[:end]
	admission := hedge().FindString(text) + example().FindString(text) + shortened().FindString(text)
	switch {
	case admission != "" && !strings.Contains(r.words.literals, admission):
		return true
	case identifier().MatchString(value) && strings.Contains(r.codeOf(s), "."+value+")") && !r.words.quoted[strings.ToLower(value)]:
		return true // "// stack" beside "error.stack" only names what is printed.
	case r.words.likeness(value) == bare && r.Cites != nil && r.Cites(" "+strings.ToLower(value)+" ") && len(value) > 2:
		return true // It is a word of the article's own language.
	case !s.isConstant || r.words.likeness(value) != familiar || len(wordsIn(value)) == 1:
		return false
	}
	// Beside a constant, the words of other statements are a remark.
	return !slices.ContainsFunc(wordsIn(value), func(word string) bool { return slices.Contains(wordsIn(s.label), word) })
}
