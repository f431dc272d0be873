package input

import "slices"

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
