// Package snippet names the parts of the user's code: its files, their lines, and where each callback comes from.
package snippet

import (
	"fmt"
	"path"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/trace"
)

// Position is a line of a file, by its absolute path. Line is 0 when unknown.
type Position struct {
	File string
	Line int
}

// Context holds the value that follows a callback from where it was registered to where it runs. Nil is the empty one.
// It is a box because not every value of goja's is safe to compare.
type Context struct{ Value goja.Value }

// Origin is where and in which asynchronous context a callback was registered.
type Origin struct {
	Position
	Context *Context
	// Registered is zero unless a race is being explained.
	Registered trace.Registration
	// Caller is nil unless the position is in a package. It is then the line of the user's own that has led there, if one has.
	Caller *Position
	// Builtin is set when a built-in library registered the callback on the snippet's behalf.
	Builtin      bool
	IsPromiseJob bool
}

// AtLine returns the origin of another line of the same file.
func (o Origin) AtLine(line int) Origin {
	o.Line = line
	return o
}

// In returns the origin of the same line in another context.
func (o Origin) In(context *Context) Origin {
	o.Context = context
	return o
}

// Activity is what the innermost frame of running code is doing.
type Activity int

// The activities.
const (
	NoFrame Activity = iota
	EnteringFunction
	Iterating
	BusyWaiting
	InBuiltIn
	OtherCode
)

// Namer words positions as the reader sees them, from the folder of the file at Entry.
type Namer struct{ Entry string }

// Describe gives words such as "line 3 of lib.js".
func (n Namer) Describe(at Position) string {
	if at.File == "" || at.File == n.Entry {
		return fmt.Sprintf("line %d", max(at.Line, 1))
	}
	return fmt.Sprintf("line %d of %s", at.Line, n.ShortPath(at.File))
}

// Place gives a position as a trace has it.
func (n Namer) Place(at Position) trace.Place {
	return trace.Place{File: n.ShortPath(at.File), Line: at.Line}
}

// ShortPath makes a path relative to the entry's folder.
func (n Namer) ShortPath(file string) string {
	if file == "" {
		return ""
	}
	up := ""
	for dir := path.Dir(n.Entry); ; dir, up = path.Dir(dir), up+"../" {
		if rest, ok := strings.CutPrefix(file, strings.TrimSuffix(dir, "/")+"/"); ok {
			return up + rest
		}
		if dir == path.Dir(dir) {
			return file
		}
	}
}

// Package returns the name of the installed package that holds a file. It is "" for the user's own code, which includes the
// package that the entry is in.
func (n Namer) Package(file string) string {
	folder, name := installedAt(file)
	if name == "" {
		return ""
	}
	if own, _ := installedAt(n.Entry); folder == own {
		return ""
	}
	return name
}

// IsInternal reports whether a callback comes from a built-in or a package.
func (n Namer) IsInternal(origin Origin) bool { return origin.Builtin || n.Package(origin.File) != "" }

// installedAt returns the folder and the name of a file's package, or nothing.
func installedAt(file string) (folder, name string) {
	const packages = "/node_modules/"
	at := strings.LastIndex(file, packages)
	if at < 0 {
		return "", ""
	}
	start := at + len(packages)
	name, rest, _ := strings.Cut(file[start:], "/")
	if strings.HasPrefix(name, "@") {
		inScope, _, _ := strings.Cut(rest, "/")
		name = file[start:min(start+len(name)+1+len(inScope), len(file))]
	}
	return file[:start+len(name)], name
}
