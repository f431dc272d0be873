// Package script compiles code, once for all the runs of a process, and reads an agent's call stack in terms of that code.
package script

import (
	"errors"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"

	"evloop/engine/internal/endless"
	"evloop/engine/internal/gojax"
	"evloop/engine/internal/lower"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/syntax"
	"evloop/engine/internal/v8"
)

// Script is compiled code. It belongs to no agent, and is shared between runs.
type Script struct {
	v8.Code
	Program   *goja.Program
	Clauses   syntax.Clauses
	IsAudited bool
	// Takes holds the comments that state a latency, by the lines for which they hold.
	Takes map[int]syntax.Takes
	// Steady parses the code again when it is first called, since lowering has rewritten the tree. It may return nil.
	Steady func() *endless.Steady
}

// Compilation is everything on which a script depends.
type Compilation struct {
	Source snippet.Source
	// Alias, if set, is the code's name in goja's stack frames. It tells apart the scripts of one file, such as a page.
	Alias      string
	Goal       syntax.Goal
	Parameters string
	Options    lower.Options
	// IsWatched has the code tell package touches what it does.
	IsWatched bool
}

// compiled saves a search from compiling its snippet and the built-ins for every schedule.
var compiled = struct {
	sync.Mutex
	scripts map[Compilation]*Script
}{scripts: map[Compilation]*Script{}}

const maxCompiled = 1024

// Cached compiles the code unless that has been done.
func (c Compilation) Cached() (*Script, error) {
	compiled.Lock()
	found := compiled.scripts[c]
	compiled.Unlock()
	if found != nil {
		return found, nil
	}
	found, err := c.compile()
	if err != nil {
		return nil, err
	}
	compiled.Lock()
	defer compiled.Unlock()
	if len(compiled.scripts) >= maxCompiled {
		clear(compiled.scripts)
	}
	compiled.scripts[c] = found
	return found, nil
}

func (c Compilation) compile() (*Script, error) {
	tree, err := syntax.Parse(c.Source.Path, c.Source.Text, c.Goal, c.Parameters)
	if err != nil {
		return nil, err
	}
	takes, err := tree.File.FindTakes()
	if err != nil {
		return nil, err
	}
	if c.Alias != "" {
		tree.Program.File = file.NewFile(c.Alias, "", 1)
	}
	lowered, err := lower.Lower(tree, c.Options)
	if err != nil {
		return nil, err
	}
	program, err := goja.CompileAST(tree.Program, false)
	if err != nil {
		return nil, earlyError(tree.File, err)
	}
	if lowered.HasWith {
		gojax.HideFromWith(program, lower.IsIntrinsic)
	}
	if c.IsWatched {
		gojax.Watch(program, c.Source.Path, c.Options.Builtin)
	}
	code := v8.Code{File: tree.File, Goal: c.Goal, Result: &lowered}
	return &Script{Code: code, Program: program, Clauses: tree.Clauses, IsAudited: c.Options.Audited, Takes: takes, Steady: sync.OnceValue(c.steady)}, nil
}

func (c Compilation) steady() *endless.Steady {
	const largestPuzzle = 64 << 10
	if len(c.Source.Text) > largestPuzzle {
		return nil
	}
	tree, err := syntax.Parse(c.Source.Path, c.Source.Text, c.Goal, c.Parameters)
	if err != nil {
		return nil
	}
	return endless.Find(tree)
}

func earlyError(in *syntax.File, err error) error {
	var syntaxError *goja.CompilerSyntaxError
	var referenceError *goja.CompilerReferenceError
	switch {
	case errors.As(err, &syntaxError):
		return in.ErrorAt(syntaxError.Offset, syntaxError.Message)
	case errors.As(err, &referenceError):
		return in.ErrorAt(referenceError.Offset, referenceError.Message)
	}
	return err
}
