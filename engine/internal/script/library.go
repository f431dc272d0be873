package script

import (
	"bytes"
	"io/fs"
	"reflect"
	"sync"

	"evloop/engine/internal/lower"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/syntax"
)

// LibraryPrefix starts the source name of a built-in library's stack frames.
const LibraryPrefix = "builtin:"

// auditDirective, after 'use strict', has a library audited like the snippet's own code. It is for one that computes
// with a made-up number, or decides by the snippet's values.
const auditDirective = "'use audit';"

// Library names a built-in library by where it is, which spares each agent reading and hashing its text.
type Library struct {
	Folder     fs.FS
	File, Name string
	// Borrowed is as in lower.Options, IsAudited says that the run is, and IsWatched is as in Compilation.
	Borrowed             string
	IsAudited, IsWatched bool
}

var libraries sync.Map

// Cached panics if the library is missing or has a fault.
func (l Library) Cached() *Script {
	canBeKey := l.Folder != nil && reflect.ValueOf(l.Folder).Comparable()
	if canBeKey {
		if found, ok := libraries.Load(l); ok {
			return found.(*Script)
		}
	}
	text, err := fs.ReadFile(l.Folder, l.File)
	if err != nil {
		panic("no built-in library " + l.Name)
	}
	found, err := Compilation{
		Source: snippet.Source{Path: LibraryPrefix + l.Name, Text: string(text)}, Goal: syntax.Function, Parameters: "exports,require,module",
		Options:   lower.Options{Builtin: true, Borrowed: l.Borrowed, Audited: l.IsAudited && bytes.Contains(text, []byte(auditDirective))},
		IsWatched: l.IsWatched,
	}.Cached()
	if err != nil {
		panic("built-in library " + l.Name + ": " + err.Error())
	}
	if canBeKey {
		libraries.Store(l, found)
	}
	return found
}
