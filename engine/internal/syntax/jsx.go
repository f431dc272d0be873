package syntax

import (
	"path"
	"strings"

	"evloop/engine/internal/lazy"
	"evloop/engine/internal/syntax/skim"
	"evloop/engine/internal/syntax/transpile"
)

// IsJSX goes by the extension.
func IsJSX(name string) bool { return path.Ext(name) == ".jsx" || path.Ext(name) == ".tsx" }

// These read esbuild's output, in which only a declaration of the top level begins a line.
var (
	moduleDeclaration = lazy.Regexp(`(?m)^(import[ {"]|export )`)
	otherLibrary      = lazy.Regexp(`(?m)^(?:import|\}) .*from "(preact|vue)(?:/[\w-]+)?";$`)
)

// compileJSX gives a module the runtime of the library that it imports, or else React's. A script has none to import, so
// it calls the global React. A pragma in the file overrides both.
func (f *File) compileJSX() error {
	job := transpile.Job{Code: []byte(f.code), Language: transpile.Language(path.Ext(f.Path)[1:])}
	f.Transform = "JSX"
	classic := transpile.Do(job).Code
	if moduleDeclaration().Match(classic) {
		job.JSXRuntime = "react"
		if match := otherLibrary().FindSubmatch(classic); match != nil {
			job.JSXRuntime = string(match[1])
		}
	}
	return f.rewrite(job)
}

var trailingComment = lazy.Regexp(`//\s*evloop:\s*takes\b.*`)

// skeletonOfJSX keeps what FindTakes needs of each line, since package skim cannot read JSX: its parentheses, as they are in the
// compiled code, and its comment.
func (f *File) skeletonOfJSX() string {
	lines := lineBreak().Split(f.Text, -1)
	skeleton := make([]string, len(lines))
	outline, _ := skim.Outlined(f.code, false)
	var opened []int
	for _, offset := range outline.Parentheses {
		line := f.Line(offset+f.prefix) - 1
		if last := len(opened) - 1; f.code[offset] == '(' {
			opened = append(opened, line)
		} else if last >= 0 {
			line, opened = max(line, opened[last]), opened[:last]
		}
		skeleton[line] += f.code[offset : offset+1]
	}
	for i, line := range lines {
		if comment := trailingComment().FindString(line); comment != "" && !strings.HasPrefix(strings.TrimSpace(line), "//") {
			skeleton[i] += "; " + comment
		}
	}
	return strings.Join(skeleton, "\n")
}
