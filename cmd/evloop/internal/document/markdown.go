package document

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"evloop/cmd/evloop/internal/expect"
	"evloop/cmd/evloop/internal/input"
)

// extensions gives the kind of file that a fence of each language stands for.
var extensions = map[string]string{
	"js": ".js", "javascript": ".js", "jsx": ".js", "node": ".js", "nodejs": ".js", "es": ".js", "mjs": ".mjs", "cjs": ".cjs",
	"ts": ".ts", "typescript": ".ts", "mts": ".mts", "cts": ".cts", "html": ".html",
}

func (d *Document) parseMarkdown() {
	blocks := blocksOf(d.Text)
	var previous *Snippet
	// spoken is the offset up to which the text is about earlier fences.
	spoken := -1
	for i := 0; i < len(blocks); i++ {
		if blocks[i].kind == title || blocks[i].kind == rule {
			previous = nil
		}
		extension := extensionOf(blocks[i])
		if extension == "" {
			continue
		}
		s, comments := d.snippetOf(blocks[i], extension)
		s.readDirectives(blocks[:i])
		after := follower{text: d.Text, isAnswered: len(comments.Answers) > 0}
		after.readBefore(blocks[:i], spoken)
		i += after.read(blocks[i+1:])
		s.settle(comments, after.claims)
		s.Previous, previous, spoken = previous, s, after.spoken
		d.Snippets = append(d.Snippets, s)
	}
}

// extensionOf returns "" for a block that is not a snippet.
func extensionOf(b block) string {
	switch extension := extensions[b.language]; {
	case b.kind != fence, extension == ".html" && !strings.Contains(strings.ToLower(b.text()), "<script"):
		return ""
	case b.language == "" && strings.Contains(b.text(), "console.log("):
		return ".js"
	default:
		return extension
	}
}

func (d *Document) snippetOf(b block, extension string) (*Snippet, expect.Comments) {
	s := &Snippet{Document: d, Line: d.LineAt(b.opening.Start), span: expect.Span{Start: b.opening.Start, End: d.fenceEnd(b)}}
	text, unmark := withoutHighlights(b.text())
	s.Name, s.Text = d.Name+":"+strconv.Itoa(s.Line), text
	s.Path = filepath.ToSlash(filepath.Join(filepath.Dir(filepath.FromSlash(d.source.Path)), "[fence]"+extension))
	s.Fence = &input.Fence{File: d.Name, Line: s.Line}

	ends, end := make([]int, len(b.lines)), -1
	for i, line := range b.lines {
		end += len(line.text) + 1
		ends[i] = end
	}
	locate := func(offset int) int {
		offset = unmark(offset)
		i, _ := slices.BinarySearch(ends, offset)
		i = min(i, len(ends)-1)
		return max(b.lines[i].span.End-max(ends[i]-offset, 0), b.lines[i].span.Start)
	}
	cites := func(mark string) bool {
		const near = 2000
		return strings.Contains(d.Plain[s.span.End:min(s.span.End+near, len(d.Plain))], mark) ||
			strings.Contains(d.Plain[max(s.span.Start-near, 0):s.span.Start], mark)
	}
	return s, expect.InComments(expect.Source{
		Text: s.Text, Name: "[fence]" + extension, Page: s.IsPage(), Locate: locate, Margin: d.marginAt(b.opening.Start), Cites: cites,
	})
}

// highlight is one of the marks that a site turns into emphasis within a fence. Most sites use comments, which do no harm.
var highlight = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\*/?!\*`) })

// withoutHighlights also returns a function that turns an offset in the plain text into one in the marked.
func withoutHighlights(marked string) (plain string, unmark func(int) int) {
	var marks [][]int
	if strings.Contains(marked, "*!*") && strings.Contains(marked, "*/!*") {
		marks = highlight().FindAllStringIndex(marked, -1)
		marked = highlight().ReplaceAllString(marked, "")
	}
	return marked, func(offset int) int {
		for _, mark := range marks {
			if mark[0] > offset {
				break
			}
			offset += mark[1] - mark[0]
		}
		return offset
	}
}

// readDirectives reads the HTML comments directly before the fence, such as "<!-- evloop: --host=browser -->".
func (s *Snippet) readDirectives(before []block) {
	for _, b := range slices.Backward(before) {
		if b.kind != htmlComment {
			return
		}
		comment, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(b.text()), "<!--"), "-->")
		words, addressed := strings.CutPrefix(strings.TrimSpace(comment), "evloop")
		words = strings.TrimSpace(strings.TrimPrefix(words, ":"))
		switch fields := strings.Fields(words); {
		case words == "skip", addressed && (strings.HasPrefix(words, "skip") || slices.Contains(fields, "skip")):
			s.Excluded = true
		case addressed && (strings.Contains(comment, "evloop:") || strings.HasPrefix(words, "--")):
			directive := input.Directive{Line: s.Document.LineAt(b.lines[0].span.Start), Text: words}
			s.Fence.Directives = slices.Insert(s.Fence.Directives, 0, directive)
		}
	}
}

// NamesFence reports whether an argument is a Markdown file, with or without a line as in "README.md:12".
func NamesFence(argument string) bool {
	name, _ := cutLineNumber(argument)
	return IsMarkdown(name)
}

// LoadFence loads the snippet that such an argument names.
func LoadFence(argument string) (*Snippet, error) {
	name, line := cutLineNumber(argument)
	d, err := Load(name)
	if err != nil {
		return nil, err
	}
	return d.SnippetAt(line)
}

func cutLineNumber(argument string) (name string, line int) {
	colon := strings.LastIndexByte(argument, ':')
	if line, err := strconv.Atoi(argument[colon+1:]); colon > 0 && err == nil {
		return argument[:colon], line
	}
	return argument, 0
}
