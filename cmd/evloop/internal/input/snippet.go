// Package input loads snippets, and reads the flags that they set in a comment.
package input

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"evloop/engine"
)

// Extensions lists the kinds of file that can be run. A file without an extension is JavaScript.
var Extensions = []string{".js", ".cjs", ".mjs", ".ts", ".mts", ".cts", ".jsx", ".tsx", ".html", ".htm"}

// The names of snippets that have no file.
const (
	StdinName = "[stdin].js"
	EvalName  = "[eval].js"
)

// Snippet is source text and where it came from.
type Snippet struct {
	engine.Source
	// Name is what the user calls it.
	Name   string
	OnDisk bool
	// Fence is set if it is part of a Markdown file.
	Fence *Fence
}

// Folder is the real path of the folder that holds the snippet.
func (s Snippet) Folder() string {
	return filepath.Dir(filepath.FromSlash(s.Path))
}

// IsPage reports whether the snippet is HTML.
func (s Snippet) IsPage() bool { return IsPage(s.Path) }

// IsPage goes by the extension.
func IsPage(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".html" || extension == ".htm"
}

// Fence is the place of a snippet in a Markdown file.
type Fence struct {
	File string
	// Line is that of the opening backticks.
	Line int
	// Directives come from the HTML comments before it.
	Directives []Directive
}

// Directives lists those that apply to the snippet, with their lines in its File.
func (s Snippet) Directives() []Directive {
	own := Directives(s.Text)
	if s.Fence == nil {
		return own
	}
	for i := range own {
		own[i].Line += s.Fence.Line
	}
	return slices.Concat(s.Fence.Directives, own)
}

// File is the name of the file that holds the snippet.
func (s Snippet) File() string {
	if s.Fence != nil {
		return s.Fence.File
	}
	return s.Name
}

// Locate gives an *engine.SyntaxError the file and the line by which the user can open it, and leaves any other error alone.
func (s Snippet) Locate(err error) error {
	syntax, ok := errors.AsType[*engine.SyntaxError](err)
	if !ok {
		return err
	}
	located := *syntax
	if place := &located.Place; place.File != path.Base(s.Path) {
		place.File = Shortest(filepath.Join(s.Folder(), filepath.FromSlash(place.File)))
	} else if place.File = s.File(); s.Fence != nil {
		place.Line += s.Fence.Line
	}
	return &located
}
