package expect

import (
	"slices"
	"strings"
)

// Source is a snippet's text, and how it lies in its file.
type Source struct {
	Text string
	// Name is that of its file in a stack, without the folder.
	Name string
	Page bool
	// Locate turns an offset in Text into one in the file. It is nil if they are the same.
	Locate func(int) int
	// Margin is what precedes each line in the file, such as the "> " of a quotation.
	Margin string
	// Cites reports whether the text around the snippet has a word, or a mark such as "(2)". It may be nil.
	Cites func(text string) bool
}

// Comments is what a snippet's comments say of its output.
type Comments struct {
	Answers []*Answer
	// Exit is an exit code that is stated before any answer, or without one.
	Exit  *Exit
	Words *Vocabulary
	// HasGap means that a comment stands for code which is left out, and IsExercise that it is left to the reader.
	HasGap, IsExercise bool
	// Code is the snippet without its comments and spacing.
	Code string
}

// InComments finds the answers in a snippet's comments.
func InComments(source Source) Comments {
	s := scan(source)
	if source.Locate == nil {
		source.Locate = func(offset int) int { return offset }
	}
	r := commentReader{Source: source, Comments: Comments{Code: string(s.code), Words: vocabularyOf(s), IsExercise: isExercise(s)}}
	r.HasGap = r.IsExercise || hasGap(s)
	for _, c := range s.comments {
		r.read(c)
	}
	r.headed = slices.DeleteFunc(r.headed, func(a headedAnswer) bool {
		// "// Output:" before a statement, or "// 输出结果" anywhere, only labels the code.
		return len(a.Orders) == 1 && len(a.Orders[0].Lines) == 0 && (a.Local || a.Confidence < Declared)
	})
	notes := newNoteReader(s, source, r.Words)
	r.Answers = notes.sortOut(r.headed)
	isSummed := r.Exit != nil || slices.ContainsFunc(r.Answers, func(a *Answer) bool { return a.Note == nil })
	for i, c := range s.comments {
		if c = r.beforeHeading(c); len(c.lines) == 0 {
			continue
		}
		var whole *Answer
		if i == len(s.comments)-1 && !isSummed {
			whole = r.unheaded(c)
		}
		if a := notes.read(c, whole, len(r.Answers) == 0); a != nil {
			r.Answers = append(r.Answers, a)
		}
	}
	r.Answers = notes.withOrderMarks(r.Answers)
	for _, a := range r.Answers {
		a.Words = r.Words
	}
	slices.SortStableFunc(r.Answers, func(a, b *Answer) int { return a.Offset - b.Offset })
	return r.Comments
}

// InOutFile reads a NAME.out file: printed lines, among which "// Or:" and "// Exit: 1" keep their meaning.
func InOutFile(text string) *Answer {
	newOrder := func(at int) Order {
		return Order{Slot: Slot{Form: OutFile, Body: Span{at, at}, End: at, AtLineStart: at == 0}}
	}
	answer := &Answer{Confidence: Declared, Orders: []Order{newOrder(0)}}
	at := 0
	for line := range strings.Lines(text) {
		order, start := &answer.Orders[len(answer.Orders)-1], at
		at += len(line)
		line = strings.TrimSuffix(line, "\n")
		end := start + len(line)
		marked, isMarked := strings.CutPrefix(line, "// ")
		if code, isExit := ParseExit(marked); isMarked && isExit {
			order.Exit = &Exit{code, Span{start, end}}
		} else if isMarked && strings.TrimSpace(marked) == "Or:" {
			answer.Orders = append(answer.Orders, newOrder(end))
		} else if order.Exit == nil {
			order.Add(line, end)
		}
	}
	return answer
}

type commentReader struct {
	Source
	Comments
	headed []headedAnswer
	// open is the answer that an "Or:" or an "Exit:" would add to, and openAt is how much code precedes it.
	open   *Answer
	openAt int
}

// headedAnswer begins at a line of a comment.
type headedAnswer struct {
	*Answer
	in   comment
	line int
}

// beforeHeading cuts a comment short where an answer with a heading begins.
func (r *commentReader) beforeHeading(c comment) comment {
	if at, found := slices.BinarySearchFunc(r.headed, c.start, func(a headedAnswer, start int) int { return a.in.start - start }); found {
		c.lines = c.lines[:r.headed[at].line]
	}
	return c
}

func (r *commentReader) read(c comment) {
	if c.code != r.openAt {
		r.open = nil
	}
	var order *Order
	var sequel []string
	for i, line := range c.lines {
		if code, ok := ParseExit(line.text); ok {
			exit := &Exit{code, Span{r.Locate(line.start), r.Locate(line.end())}}
			if order = nil; r.open == nil {
				r.Exit = exit
			} else {
				r.open.Orders[len(r.open.Orders)-1].Exit = exit
			}
			continue
		}
		if h, ok := headingAt(line.text, order != nil); ok && (!h.Or || r.open != nil) {
			order, sequel = r.begin(h, c, i), nil
		} else if order != nil {
			order.Add(line.text, r.Locate(line.end()))
		} else {
			sequel = append(sequel, line.text)
		}
	}
	const mostSequels = 8
	if r.open != nil && order == nil && sequel != nil {
		if last := &r.open.Orders[len(r.open.Orders)-1]; len(last.Sequels) < mostSequels {
			last.Sequels = append(last.Sequels, sequel)
		}
	}
}

// headingAt is wary within an answer, where "Result: 5" is a printed line.
func headingAt(line string, withinAnswer bool) (Heading, bool) {
	if withinAnswer && (!strings.ContainsAny(line, ":：或") || strings.HasPrefix(strings.TrimSpace(line), `"`)) {
		return Heading{}, false
	}
	h, ok := ParseHeading(line)
	if !ok || !withinAnswer {
		return h, ok
	}
	alone := isBlank(line[h.Rest:])
	return h, h.Confidence == Declared && (alone || h.Or || h.Host != "") || alone && (h.Or || h.Host != "")
}

func (r *commentReader) begin(h Heading, c comment, index int) *Order {
	line := c.lines[index]
	rest := strings.TrimSpace(line.text[h.Rest:])
	if !h.Or {
		local := c.trailing && index == 0 || c.code > 0 && c.code < len(r.Code)
		r.open = &Answer{Offset: r.Locate(line.start), Confidence: h.Confidence, Host: h.Host, Unordered: h.Unordered, Local: local}
		r.headed, r.openAt = append(r.headed, headedAnswer{r.open, c, index}), c.code
	}
	start := r.Locate(line.start + h.Rest)
	order := Order{Slot: Slot{Form: InComment, Body: Span{start, start}, End: start, Margin: r.Margin + line.margin}}
	if rest != "" {
		order.Slot.Inline = true
		order.Add(rest, r.Locate(line.end()))
	} else if next := index + 1; c.block && next < len(c.lines) && !isBlank(c.lines[next].text) {
		order.Slot.Margin = r.Margin + c.lines[next].margin
	}
	r.open.Orders = append(r.open.Orders, order)
	return &r.open.Orders[len(r.open.Orders)-1]
}

// unheaded takes a comment that ends the snippet for a possible answer.
func (r *commentReader) unheaded(c comment) *Answer {
	first := slices.IndexFunc(c.lines, func(line commentLine) bool { return !isBlank(line.text) })
	if c.code == 0 || c.code < len(r.Code) || first < 0 {
		return nil
	}
	line := c.lines[first]
	start := r.Locate(line.start + len(line.text) - len(strings.TrimLeft(line.text, " \t")))
	order := Order{Slot: Slot{Form: InComment, Body: Span{start, start}, Margin: r.Margin + line.margin, Unheaded: true}}
	for _, line := range c.lines[first:] {
		order.Add(line.text, r.Locate(line.end()))
	}
	a := &Answer{Offset: start, Confidence: Implied, Local: c.trailing, Words: r.Words, Orders: []Order{order}}
	if a.Doubt() != "" {
		return nil
	}
	return a
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
