package document

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"evloop/cmd/evloop/internal/expect"
)

type blockKind int

const (
	prose blockKind = iota
	title
	fence
	indented
	htmlComment
	rule
)

// block is a leaf of a Markdown document.
type block struct {
	kind  blockKind
	lines []blockLine
	// list is the list of which it is an item's first text, if any.
	list ast.Node

	// A fence has these. Opening is its first line, from the backticks on.
	language string
	opening  expect.Span
}

type blockLine struct {
	text string
	// span lacks the part of a tab that the margin left over, which text has as spaces.
	span expect.Span
}

func (b block) text() string {
	var all strings.Builder
	for _, line := range b.lines {
		all.WriteString(line.text + "\n")
	}
	return all.String()
}

// opaqueHTML takes only what hides its content for an HTML block. A fence directly after "<summary>" is then a fence.
type opaqueHTML struct {
	parser.BlockParser
}

func (p opaqueHTML) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	for _, opening := range []string{"<!--", "<pre", "<script", "<style", "<textarea"} {
		if bytes.HasPrefix(bytes.TrimSpace(line), []byte(opening)) {
			return p.BlockParser.Open(parent, reader, context)
		}
	}
	return nil, parser.NoChildren
}

// blocksOf lists the leaves of a document in their order, whatever holds them.
func blocksOf(t *Text) (blocks []block) {
	parsers := parser.DefaultBlockParsers()
	for i, each := range parsers {
		if each.Value == parser.NewListParser() || each.Value == parser.NewBlockquoteParser() {
			parsers[i].Value = shallow{each.Value.(parser.BlockParser)}
		}
		if html := parser.NewHTMLBlockParser(); each.Value == html {
			parsers[i] = util.Prioritized(opaqueHTML{html}, each.Priority)
		}
	}
	source := []byte(t.Plain)
	root := parser.NewParser(parser.WithBlockParsers(parsers...)).Parse(text.NewReader(source))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // The visitor never fails.
		if !entering {
			return ast.WalkContinue, nil
		}
		b, segments := block{}, node.Lines().Sliced(0, node.Lines().Len())
		switch node := node.(type) {
		case *ast.Paragraph, *ast.TextBlock:
			if parent := node.Parent(); parent.Kind() == ast.KindListItem && parent.FirstChild() == node {
				b.list = parent.Parent()
			}
		case *ast.Heading:
			b.kind = title
		case *ast.ThematicBreak:
			b.kind = rule
		case *ast.CodeBlock:
			b.kind = indented
		case *ast.FencedCodeBlock:
			start := max(node.Pos(), 0)
			start += max(strings.IndexAny(t.Plain[start:t.lineEnd(start)], "`~"), 0)
			b.kind, b.opening = fence, expect.Span{Start: start, End: t.lineEnd(start)}
			b.language = languageOf(t.Plain[start:b.opening.End])
		case *ast.HTMLBlock:
			if b.kind = rule; node.HTMLBlockType == ast.HTMLBlockType2 {
				b.kind = htmlComment
			}
			if node.HasClosure() {
				segments = append(segments, node.ClosureLine)
			}
		default:
			return ast.WalkContinue, nil
		}
		for _, segment := range segments {
			line := strings.TrimSuffix(t.Plain[segment.Start:segment.Stop], "\n")
			span := expect.Span{Start: segment.Start, End: segment.Start + len(line)}
			b.lines = append(b.lines, blockLine{strings.Repeat(" ", segment.Padding) + line, span})
		}
		blocks = append(blocks, b)
		return ast.WalkSkipChildren, nil
	})
	return blocks
}

// languageOf reads "js" from "```js run", "```js:main.js", "```js{1,3}" and "```{.js}".
func languageOf(opening string) string {
	info := strings.TrimPrefix(strings.ToLower(strings.TrimLeft(opening, "`~ \t{.")), "language-")
	if end := strings.IndexFunc(info, func(r rune) bool { return r < 0x80 && (r < 'a' || r > 'z') }); end >= 0 {
		return info[:end]
	}
	return info
}

// marginAt returns what a further line of the same container begins with: its quotation marks, and spaces for a bullet.
func (t *Text) marginAt(offset int) string {
	return strings.Map(func(r rune) rune {
		if r == '>' || r == '\t' {
			return r
		}
		return ' '
	}, t.Plain[t.lineStart(offset):offset])
}

// fenceEnd returns the end of a fence's closing line, or of its last line if it is not closed.
func (t *Text) fenceEnd(b block) int {
	end := b.opening.End
	if len(b.lines) > 0 {
		end = b.lines[len(b.lines)-1].span.End
	}
	if end < len(t.Plain) {
		if next := t.Plain[end+1 : t.lineEnd(end+1)]; strings.HasPrefix(strings.TrimLeft(next, " \t>"), t.fenceMark(b)) {
			return end + 1 + len(next)
		}
	}
	return end
}

func (t *Text) fenceMark(b block) string {
	opening := t.Plain[b.opening.Start:b.opening.End]
	return opening[:len(opening)-len(strings.TrimLeft(opening, "`~"))]
}

// shallow opens no container beyond a depth that no author reaches, since the parser's time is quadratic in the depth.
type shallow struct {
	parser.BlockParser
}

func (p shallow) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	const deepest = 64
	for depth, node := 0, parent; node != nil; depth, node = depth+1, node.Parent() {
		if depth == deepest {
			return nil, parser.NoChildren
		}
	}
	return p.BlockParser.Open(parent, reader, context)
}
