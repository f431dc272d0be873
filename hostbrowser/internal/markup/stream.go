// Package markup hands out a page's nodes one at a time, as a browser's parser makes them, and takes what
// document.write adds on the way.
//
// x/net/html parses only whole documents. So the text is parsed ahead, and again after each write, and the
// nodes that were handed out already must then come out the same.
package markup

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// mostParsedBytes bounds the work of a page that writes in a long loop.
const mostParsedBytes = 32 << 20

// What a Stream cannot follow. Each is a phrase that names it.
var (
	ErrRearranged   = errors.New("a document.write() that rearranges earlier markup")
	ErrTooLong      = errors.New("so many calls of document.write()")
	ErrOpenScript   = errors.New("a script element that is written in pieces")
	ErrNestedScript = errors.New("a <script> in SVG with elements inside it")
)

// Item is a node without children, and where it belongs.
type Item struct {
	// Parent was handed out earlier, or is nil for the document.
	Parent, Node *html.Node
	// Line is that of an element's start tag in the page, or 0.
	Line int
	// Script is set for a script element that has its end tag. Its text is no item of its own.
	Script *Script
}

// Script is the content of a script element.
type Script struct {
	Text string
	// Line and Column, in bytes from 0, are where Text begins in the page. Line is 0 if it was written.
	Line, Column int
	// End is the offset after the end tag.
	End int
}

// Stream is the parser's input.
type Stream struct {
	text       string
	lineStarts []int
	// written bytes have been inserted in all, the last of which end at writtenEnd.
	written, writtenEnd int
	// points is the stack of insertion points, one for each running script.
	points []int

	nodes []node
	// parsedTo is how much of the text nodes stands for, or -1.
	parsedTo, parsedBytes int
	// made holds the nodes that were handed out, by their index in nodes.
	made []*html.Node
}

// NewStream starts on a page.
func NewStream(page string) *Stream {
	s := &Stream{text: page, lineStarts: []int{0}, parsedTo: -1}
	for i := range len(page) {
		if page[i] == '\n' || page[i] == '\r' && (i+1 == len(page) || page[i+1] != '\n') {
			s.lineStarts = append(s.lineStarts, i+1)
		}
	}
	return s
}

// Enter puts the insertion point after a script, until Leave.
func (s *Stream) Enter(script *Script) { s.points = append(s.points, script.End) }

// Leave goes back to the insertion point before.
func (s *Stream) Leave() { s.points = s.points[:len(s.points)-1] }

// CanWrite reports whether there is an insertion point.
func (s *Stream) CanWrite() bool { return len(s.points) > 0 }

// Write inserts text at the insertion point.
func (s *Stream) Write(text string) {
	at := s.points[len(s.points)-1]
	s.text = s.text[:at] + text + s.text[at:]
	s.written, s.writtenEnd, s.parsedTo = s.written+len(text), max(s.writtenEnd, at)+len(text), -1
	for i := range s.points {
		s.points[i] += len(text)
	}
}

// Next returns the next node before the insertion point or, with none, before the end. Then it returns nil.
func (s *Stream) Next() (*Item, error) {
	limit := len(s.text)
	if s.CanWrite() {
		limit = s.points[len(s.points)-1]
	}
	if limit != s.parsedTo {
		if grown, err := s.reparse(limit); grown != nil || err != nil {
			return grown, err
		}
	}
	if len(s.made) == len(s.nodes) {
		return nil, nil
	}
	next := s.nodes[len(s.made)]
	item := s.item(next, next.Data)
	s.made = append(s.made, item.Node)
	if next.tag != nil {
		item.Line, _ = s.position(next.tag.start)
	}
	if !next.isScript() {
		return item, nil
	}
	if next.tag == nil || next.tag.end == 0 {
		if s.CanWrite() {
			return nil, ErrOpenScript
		}
		return item, nil
	}
	item.Script = &Script{End: next.tag.end}
	item.Script.Line, item.Script.Column = s.position(next.tag.content)
	for child := range next.ChildNodes() {
		switch child.Type {
		case html.ElementNode:
			return nil, ErrNestedScript
		case html.TextNode:
			item.Script.Text += child.Data
		}
	}
	return item, nil
}

func (s *Stream) item(n node, data string) *Item {
	item := &Item{Node: &html.Node{Type: n.Type, Data: data, DataAtom: n.DataAtom, Namespace: n.Namespace, Attr: n.Attr}}
	if n.parent >= 0 {
		item.Parent = s.made[n.parent]
	}
	return item
}

// reparse returns an item if the last text that was handed out has grown.
func (s *Stream) reparse(limit int) (grown *Item, err error) {
	if s.parsedBytes += limit; s.written > 0 && s.parsedBytes > mostParsedBytes {
		return nil, ErrTooLong
	}
	nodes, err := parse(s.text[:limit], s.CanWrite())
	if err != nil {
		return nil, err
	}
	if len(nodes) < len(s.made) {
		return nil, ErrRearranged
	}
	for i, old := range s.nodes[:len(s.made)] {
		fresh := nodes[i]
		switch {
		case fresh.Type != old.Type || fresh.parent != old.parent:
			return nil, ErrRearranged
		case fresh.Data == old.Data:
		case i == len(s.made)-1 && old.Type == html.TextNode && len(fresh.Data) > len(old.Data) && fresh.Data[:len(old.Data)] == old.Data:
			grown = s.item(fresh, fresh.Data[len(old.Data):])
		default:
			return nil, ErrRearranged
		}
	}
	s.nodes, s.parsedTo = nodes, limit
	return grown, nil
}

// position finds an offset of the text in the page. What was written is nowhere.
func (s *Stream) position(offset int) (line, column int) {
	if offset < s.writtenEnd {
		return 0, 0
	}
	offset -= s.written
	line, _ = slices.BinarySearch(s.lineStarts, offset+1)
	return line, offset - s.lineStarts[line-1]
}

// HasMore reports whether anything but white space is known or feared to be left.
func (s *Stream) HasMore() bool {
	return s.parsedTo != len(s.text) || slices.ContainsFunc(s.nodes[len(s.made):], func(n node) bool { return !n.isBlank() })
}

// Scripts lists the script elements of a page, as far as it can be parsed.
func Scripts(page string) (scripts []*Item) {
	s := NewStream(page)
	for item, _ := s.Next(); item != nil; item, _ = s.Next() {
		if item.Script != nil {
			scripts = append(scripts, item)
		}
	}
	return scripts
}

// marker is an attribute that carries a tag's index through the parser, which keeps no positions.
const marker = "evloop-tag-index"

// node is a parsed node in a list that is in tree order.
type node struct {
	*html.Node
	// parent is an index in the list, or -1.
	parent int
	// tag is nil for all but the elements that have a start tag.
	tag *tag
}

// tag holds offsets: of a start tag, of what follows it and, for a script that is closed, of what follows its end tag.
type tag struct{ start, content, end int }

func (n node) isScript() bool {
	return n.Type == html.ElementNode && n.DataAtom == atom.Script && n.Namespace != "math"
}

func (n node) isBlank() bool { return n.Type == html.TextNode && strings.TrimSpace(n.Data) == "" }

// parse lists a document's nodes. If more text is to come, it leaves out the body that only the end implies.
func parse(text string, isPartial bool) ([]node, error) {
	marked, tags := mark(text)
	root, err := html.Parse(strings.NewReader(marked))
	if err != nil {
		return nil, errors.New("markup that is nested so deeply")
	}
	var nodes []node
	var list func(*html.Node, int)
	list = func(parent *html.Node, index int) {
		for child := range parent.ChildNodes() {
			n := node{child, index, takeMark(child, tags)}
			if nodes = append(nodes, n); !n.isScript() || n.tag == nil || n.tag.end == 0 {
				list(child, len(nodes)-1)
			}
		}
	}
	list(root, -1)
	if last := nodes[len(nodes)-1]; isPartial && last.DataAtom == atom.Body && last.tag == nil {
		nodes = nodes[:len(nodes)-1]
	}
	return nodes, nil
}

func mark(text string) (string, []tag) {
	var marked strings.Builder
	var tags []tag
	tokens, offset, script := html.NewTokenizer(strings.NewReader(text)), 0, -1
	for {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			return marked.String() + text[offset:], tags
		}
		raw := text[offset : offset+len(tokens.Raw())]
		start := offset
		offset += len(raw)
		if kind == html.StartTagToken || kind == html.SelfClosingTagToken {
			nameEnd := strings.IndexAny(raw, " \t\r\n\f/>")
			if strings.EqualFold(raw[1:nameEnd], "script") {
				script = len(tags)
			}
			raw = raw[:nameEnd] + " " + marker + `="` + strconv.Itoa(len(tags)) + `"` + raw[nameEnd:]
			tags = append(tags, tag{start: start, content: offset})
		} else if kind == html.EndTagToken && script >= 0 {
			tags[script].end, script = offset, -1
		}
		marked.WriteString(raw)
	}
}

func takeMark(n *html.Node, tags []tag) *tag {
	i := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == marker })
	if i < 0 {
		return nil
	}
	index, err := strconv.Atoi(n.Attr[i].Val)
	n.Attr = slices.Delete(slices.Clone(n.Attr), i, i+1)
	if err != nil || index < 0 || index >= len(tags) {
		return nil
	}
	return &tags[index]
}
