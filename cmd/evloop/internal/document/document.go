// Package document finds the snippets and their answers in scripts, pages and Markdown, and writes answers back.
package document

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"evloop/cmd/evloop/internal/expect"
	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/looks"
)

// Document is a file and the snippets in it.
type Document struct {
	*Text
	Snippets []*Snippet
	// Out is the NAME.out beside a script, if there is one.
	Out *Text
	// saved is what the file holds, if that is not Text.
	saved *Text
}

// Snippet is a script, a page, or a fence of Markdown.
type Snippet struct {
	input.Snippet
	Document *Document
	// Line is that of the opening fence, or 1.
	Line   int
	Claims []Claim
	// Skip says why there are no claims.
	Skip string
	// Excluded means that a comment says to skip it.
	Excluded bool
	// IsUnclear means that it has something like an answer, which Skip says more of.
	IsUnclear bool
	// HasGap means that a comment stands for code which is left out, and IsExercise that it is left to the reader.
	HasGap, IsExercise bool
	// Previous is the fence before it in its section, or nil.
	Previous *Snippet

	// code is the text without comments, which an update must not change.
	code  string
	words *expect.Vocabulary
	span  expect.Span
}

// Claim is an answer and the file that holds it.
type Claim struct {
	*expect.Answer
	In *Text
}

// Line is where the answer begins.
func (c Claim) Line() int { return c.In.LineAt(c.Offset) }

// MarkdownExtensions lists the names under which Markdown is found.
var MarkdownExtensions = []string{".md", ".markdown", ".mdx"}

// IsMarkdown goes by the extension.
func IsMarkdown(name string) bool {
	return slices.Contains(MarkdownExtensions, strings.ToLower(filepath.Ext(name)))
}

// Load reads a file, and the NAME.out beside it.
func Load(name string) (*Document, error) {
	text, err := readText(name)
	if err != nil {
		return nil, err
	}
	d := &Document{Text: text}
	if !IsMarkdown(name) {
		out := strings.TrimSuffix(name, filepath.Ext(name)) + ".out"
		looks.At(out, looks.Entry)
		if _, err := os.Stat(out); !errors.Is(err, fs.ErrNotExist) {
			// A failed check shows that file, and --update writes it.
			if folder, err := input.RealPath(filepath.Dir(out)); err != nil || !input.Root(folder).Encloses(out) {
				return nil, fmt.Errorf("%s is a link that leads out of its folder; put the answer itself there", out)
			}
			if d.Out, err = readText(out); err != nil {
				return nil, err
			}
		}
	}
	d.parse()
	return d, nil
}

func (d *Document) parse() {
	if IsMarkdown(d.Name) {
		d.parseMarkdown()
		return
	}
	s := &Snippet{Document: d, Line: 1, span: expect.Span{End: len(d.Plain)}}
	s.Name, s.Source, s.OnDisk = d.Name, d.source, true
	comments := expect.InComments(expect.Source{Text: d.Plain, Name: filepath.Base(s.Path), Page: s.IsPage()})
	var beside []Claim
	if d.Out != nil {
		beside = []Claim{{expect.InOutFile(d.Out.Plain), d.Out}}
	}
	s.settle(comments, beside)
	d.Snippets = []*Snippet{s}
}

var skipComment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\A(?:.*\n){0,9}?\s*(?://|/\*|<!--)\s*evloop:\s*skip\b`)
})

// settle chooses among the answers in a snippet's comments and those beside it: all that have a heading or are for
// single statements, or else the likeliest.
func (s *Snippet) settle(comments expect.Comments, beside []Claim) {
	s.code, s.words, s.HasGap, s.IsExercise = comments.Code, comments.Words, comments.HasGap, comments.IsExercise
	if s.Excluded = s.Excluded || strings.Contains(s.Text, "evloop:") && skipComment().MatchString(s.Text); s.Excluded {
		s.Skip = "a comment says to skip it"
		return
	}
	var notes []Claim
	for _, answer := range comments.Answers {
		if claim := (Claim{answer, s.Document.Text}); answer.IsBeside(expect.Rules{}) {
			notes = append(notes, claim)
		} else {
			s.Claims = append(s.Claims, claim)
		}
	}
	for _, claim := range beside {
		claim.Words = s.words
	}
	s.Skip = "it has no answer"
	s.Claims = slices.DeleteFunc(slices.Concat(s.Claims, beside), func(c Claim) bool {
		if c.Confidence >= expect.Headed {
			return false
		}
		doubt := c.Doubt()
		if doubt != "" && c.Confidence > expect.Implied {
			s.Skip, s.IsUnclear = doubt, true
		}
		return doubt != "" || !printsSomething(s.code) && !c.Offers("Error")
	})
	if len(s.Claims) > 1 {
		best := slices.MaxFunc(s.Claims, func(a, b Claim) int { return cmp.Compare(a.Confidence, b.Confidence) })
		s.Claims = slices.DeleteFunc(s.Claims, func(c Claim) bool {
			return c != best && c.Confidence < expect.Headed && c.Host == "" && c.Options == nil
		})
	}
	if exit := comments.Exit; exit != nil && len(s.Claims) == 0 {
		answer := &expect.Answer{Offset: exit.Span.Start, Confidence: expect.Declared, ExitOnly: true, Orders: make([]expect.Order, 1)}
		s.Claims = []Claim{{answer, s.Document.Text}}
	}
	for _, claim := range s.Claims {
		claim.SharedExit = comments.Exit
	}
	s.Claims = append(notes, s.Claims...)
	if s.Document.Garbled() {
		s.Skip = "it has no answer that can be read, since the file is not in UTF-8"
	}
}

func printsSomething(code string) bool {
	return strings.Contains(code, "console.") || strings.Contains(code, "alert(") || strings.Contains(code, "(alert)") || strings.Contains(code, "stdout.write(")
}

// MentionedElsewhere reports whether the rest of the document has a name.
func (s *Snippet) MentionedElsewhere(name string) bool {
	word := wordPattern(name)
	return word.MatchString(s.Document.Plain[:s.span.Start]) || word.MatchString(s.Document.Plain[s.span.End:])
}

func wordPattern(name string) *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[^\w$])` + regexp.QuoteMeta(name) + `(?:$|[^\w$])`)
}

// SnippetAt returns the fence that holds a line. If the line is 0, there must be just one.
func (d *Document) SnippetAt(line int) (*Snippet, error) {
	if len(d.Snippets) == 0 {
		return nil, fmt.Errorf("%s has no fence of JavaScript", d.Name)
	}
	nearest := d.Snippets[0]
	for _, s := range d.Snippets {
		if s.Line <= line && line <= d.LineAt(s.span.End) || line == 0 && len(d.Snippets) == 1 {
			return s, nil
		} else if s.Line <= line {
			nearest = s
		}
	}
	return nil, fmt.Errorf("name a line in a fence of JavaScript, as in %s", nearest.Name)
}
