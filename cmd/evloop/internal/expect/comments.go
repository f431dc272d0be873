package expect

import (
	"slices"
	"strings"
)

// Source is a snippet's text, and how it lies in its file.
type Source struct {
	Text string
	Page bool
	// Locate turns an offset in Text into one in the file. It is nil if they are the same.
	Locate func(int) int
	// Margin is what precedes each line in the file, such as the "> " of a quotation.
	Margin string
}

// Comments is what a snippet's comments say of its output.
type Comments struct {
	Answers []*Answer
	// Exit is an exit code that is stated before any answer, or without one.
	Exit *Exit
	// Piecemeal means that there are answers for single statements, which say nothing of the order.
	Piecemeal bool
	// Code is the snippet without its comments and spacing.
	Code string
}

// InComments finds the answers in a snippet's comments.
func InComments(source Source) Comments {
	s := scanner{text: source.Text}
	if source.Page {
		s.page()
	} else {
		s.script(0, len(s.text))
	}
	if source.Locate == nil {
		source.Locate = func(offset int) int { return offset }
	}
	r := commentReader{Source: source, Comments: Comments{Code: string(s.code)}}
	for _, c := range s.comments {
		r.read(c)
	}
	r.Answers = slices.DeleteFunc(r.Answers, func(a *Answer) bool {
		// "// Output:" before a statement, or "// 输出结果" anywhere, only labels the code.
		return len(a.Orders) == 1 && len(a.Orders[0].Lines) == 0 && (a.Local || a.Confidence < Declared)
	})
	hosts := map[string]bool{}
	for _, a := range r.Answers {
		r.Piecemeal, hosts[a.Host] = r.Piecemeal || hosts[a.Host], true
	}
	if r.Piecemeal {
		// A block at the end still sums the snippet up.
		last := r.Answers[len(r.Answers)-1]
		if r.Answers = nil; !last.Local && len(last.Orders[0].Lines) > 1 {
			r.Answers, last.Local = []*Answer{last}, true
		}
	} else if n := len(s.comments); len(r.Answers) == 0 && r.Exit == nil && n > 0 {
		r.readUnheaded(s.comments[n-1])
	}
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
	// open is the answer that an "Or:" or an "Exit:" would add to, and openAt is how much code precedes it.
	open   *Answer
	openAt int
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
		r.Answers, r.openAt = append(r.Answers, r.open), c.code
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

// readUnheaded takes a comment that ends the snippet for a possible answer.
func (r *commentReader) readUnheaded(c comment) {
	first := slices.IndexFunc(c.lines, func(line commentLine) bool { return !isBlank(line.text) })
	if c.code == 0 || c.code < len(r.Code) || first < 0 {
		return
	}
	line := c.lines[first]
	start := r.Locate(line.start + len(line.text) - len(strings.TrimLeft(line.text, " \t")))
	order := Order{Slot: Slot{Form: InComment, Body: Span{start, start}, Margin: r.Margin + line.margin, Unheaded: true}}
	for _, line := range c.lines[first:] {
		order.Add(line.text, r.Locate(line.end()))
	}
	r.Answers = []*Answer{{Offset: start, Confidence: Implied, Local: c.trailing, Orders: []Order{order}}}
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
