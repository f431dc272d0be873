package expect

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"evloop/engine"
)

// mark says in which place a statement prints, as "// (2)" and "// 3rd" do.
type mark struct {
	statement
	rank int
	form markForm
	// span is its text in the file.
	span Span
	text string
}

type markForm int

const (
	// bracketedRank may also be a footnote, and bareRank a value.
	bracketedRank markForm = iota
	bareRank
	ordinalRank
)

var (
	ordinalWords = strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth")
	orderMark    = pattern(`(?i)^[\s/]*(?:(?:runs|prints|printed|logs|logged)\s+)?([(（]\d{1,2}[)）]|[①-⑳]|\d{1,2}(?:st|nd|rd|th)\b|第\d{1,2}|\d{1,2}番目|` +
		`(?:` + strings.Join(ordinalWords, "|") + `)\b|\d{1,2})(?:$|\s*(?:[-–—:：,，(（<个]|\.(?:\s|$))|\s+(\S))`)
	digits = pattern(`\d+`)
)

// readMark reports whether a comment is an order mark and nothing else. A bare number may yet turn out to be one.
func (r *noteReader) readMark(c comment) bool {
	line := c.lines[0]
	at := orderMark().FindStringSubmatchIndex(line.text)
	if at == nil || !c.trailing {
		return false
	}
	m := mark{statement: r.statementBefore(c.after), text: line.text[at[2]:at[3]], form: ordinalRank}
	m.span = Span{r.Locate(line.start + at[2]), r.Locate(line.start+at[3]-1) + 1}
	m.rank, _ = strconv.Atoi(digits().FindString(m.text)) // It has no digits if it is a word or a circle.
	runsOn := at[4] >= 0
	switch first := []rune(m.text)[0]; {
	case first >= '①' && first <= '⑳':
		m.rank, m.form = int(first-'①')+1, bracketedRank
	case first == '(' || first == '（':
		if m.form = bracketedRank; groupValue().MatchString(strings.TrimSpace(line.text)) {
			return false // A browser's console puts the length before an array.
		}
	case m.text == strconv.Itoa(m.rank):
		if m.form = bareRank; !m.isConstant || runsOn || listGoesOn().MatchString(line.text) {
			return false
		}
	case runsOn || r.words.quoted[strings.ToLower(m.text)]:
		return false
	case m.rank == 0:
		m.rank = slices.Index(ordinalWords, strings.ToLower(m.text)) + 1
	}
	if !m.prints {
		r.hasFootnotes = r.hasFootnotes || m.form != ordinalRank
		return m.form != bareRank
	}
	r.marks = append(r.marks, m)
	return m.form != bareRank
}

var listGoesOn = pattern(`^\s*\d+\s*(?:[,，]|->)\s*\d`)

// withOrderMarks adds the answer that the marks make together. Bare numbers that are marks are no longer values.
func (r *noteReader) withOrderMarks(answers []*Answer) []*Answer {
	var bareOnes, repeats int
	for _, m := range r.marks {
		if m.form == bareRank {
			if bareOnes++; m.label == m.text {
				repeats++
			}
		}
	}
	areBareRanks := bareOnes > 1 && 2*repeats < bareOnes
	isCited := func(m mark) bool { return m.form == bracketedRank && r.Cites != nil && r.Cites(m.text) }
	ascend := slices.IsSortedFunc(r.marks, func(a, b mark) int { return a.rank - b.rank })
	areFootnotes := r.hasFootnotes || ascend && slices.ContainsFunc(r.marks, isCited)
	answers = slices.DeleteFunc(answers, func(a *Answer) bool {
		return slices.ContainsFunc(r.marks, func(m mark) bool {
			isWord := strings.Trim(m.label, "-0123456789. ") != ""
			return m.form == bareRank && m.span.Start == a.Offset && (areBareRanks || isWord && !strings.Contains(m.label, m.text))
		})
	})
	marks := slices.DeleteFunc(r.marks, func(m mark) bool {
		return m.form == bareRank && !areBareRanks || m.form == bracketedRank && areFootnotes
	})
	if len(marks) == 0 || len(marks) == 1 && (marks[0].form != ordinalRank || !isNumeric(marks[0].text)) {
		return answers
	}
	return append(answers, &Answer{Offset: marks[0].span.Start, Note: &Note{marks: marks}, Local: true, Orders: []Order{{}}})
}

// placed is a mark whose statement has printed, and the place of its first output among all.
type placed struct {
	mark
	place int
}

// placesOf lists the marks in the order in which their statements first print.
func (n *Note) placesOf(outcome *engine.Outcome) (order []placed) {
	prints := slices.DeleteFunc(slices.Clone(outcome.Prints), func(p engine.Print) bool { return p.Report || isProbe(p) })
	for _, m := range n.marks {
		if at := slices.IndexFunc(prints, m.made); at >= 0 {
			order = append(order, placed{m, at + 1})
		}
	}
	slices.SortStableFunc(order, func(a, b placed) int { return cmp.Compare(a.place, b.place) })
	return order
}

// marksHold takes "3rd" for the third of the marked statements or of all that is printed. A number may be left out, for
// a statement that prints again or never.
func (n *Note) marksHold(outcome *engine.Outcome) bool {
	order := n.placesOf(outcome)
	for i, p := range order {
		if i > 0 && p.rank <= order[i-1].rank || p.form == ordinalRank && p.rank != p.place && (p.rank != i+1 || len(n.marks) == 1) {
			return false
		}
	}
	return true
}

// renumber gives each mark its place, in the form that it has.
func (n *Note) renumber(outcome *engine.Outcome) (edits []Edit) {
	order := n.placesOf(outcome)
	ranks := make([]int, len(order))
	for i, p := range order {
		ranks[i] = p.rank
	}
	slices.Sort(ranks)
	areDistinct := len(slices.Compact(slices.Clone(ranks))) == len(ranks)
	for i, p := range order {
		rank := ranks[i]
		if p.form == ordinalRank || !areDistinct {
			rank = p.place
		}
		edits = append(edits, Edit{p.span, p.spell(rank)})
	}
	return edits
}

func (m mark) spell(rank int) string {
	first, number := []rune(m.text)[0], strconv.Itoa(rank)
	switch {
	case rank == m.rank:
		return m.text
	case first >= '①' && first <= '⑳' && rank <= 20:
		return string('①' + rune(rank-1))
	case m.form != ordinalRank || strings.ContainsAny(m.text, "第番"):
		return digits().ReplaceAllString(m.text, number)
	case !isNumeric(m.text) && rank <= len(ordinalWords):
		return ordinalWords[rank-1]
	case rank/10 != 1 && rank%10 >= 1 && rank%10 <= 3:
		return number + []string{"st", "nd", "rd"}[rank%10-1]
	}
	return number + "th"
}
