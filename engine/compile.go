package engine

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"

	"evloop/engine/internal/fastloop"
	"evloop/engine/internal/lower"
	"evloop/engine/internal/syntax"
	"evloop/engine/internal/v8"
)

// script is compiled code. It belongs to no agent, and is shared between runs.
type script struct {
	program       *goja.Program
	code          v8.Code
	clauses       syntax.Clauses
	topLevelAwait bool
	intrinsics    []int
	hasRegExp     bool
	isAudited     bool
	// units and functions are as in lower.Result.
	units     map[int64]*fastloop.Unit
	functions map[string]*fastloop.Unit
}

// compilation is everything on which a script depends.
type compilation struct {
	source Source
	// alias, if set, is the code's name in goja's stack frames. It tells apart the scripts of one file, such as a page.
	alias      string
	goal       syntax.Goal
	parameters string
	options    lower.Options
}

// compiled saves a search from compiling its snippet and the built-ins for every schedule.
var compiled = struct {
	sync.Mutex
	scripts map[compilation]*script
}{scripts: map[compilation]*script{}}

const maxCompiled = 1024

func (c compilation) cached() (*script, error) {
	compiled.Lock()
	script := compiled.scripts[c]
	compiled.Unlock()
	if script != nil {
		return script, nil
	}
	script, err := c.compile()
	if err != nil {
		return nil, err
	}
	compiled.Lock()
	defer compiled.Unlock()
	if len(compiled.scripts) >= maxCompiled {
		clear(compiled.scripts)
	}
	compiled.scripts[c] = script
	return script, nil
}

func (c compilation) compile() (*script, error) {
	tree, err := syntax.Parse(c.source.Path, c.source.Text, c.goal, c.parameters)
	if err != nil {
		return nil, err
	}
	if c.alias != "" {
		tree.Program.File = file.NewFile(c.alias, "", 1)
	}
	lowered, err := lower.Lower(tree, c.options)
	if err != nil {
		return nil, err
	}
	program, err := goja.CompileAST(tree.Program, false)
	if err != nil {
		return nil, earlyError(tree.File, err)
	}
	code := v8.Code{
		File: tree.File, Goal: c.goal, Sites: lowered.Sites, Functions: lowered.Extents,
		PrivateMethods: lowered.PrivateMethods, ClassNames: lowered.ClassNames,
	}
	return &script{
		program: program, code: code, clauses: tree.Clauses, topLevelAwait: lowered.TopLevelAwait,
		units: lowered.Units, functions: lowered.Functions, isAudited: c.options.Audited,
		intrinsics: intrinsicsNamed(lowered.Intrinsics), hasRegExp: lowered.HasRegExp,
	}, nil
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

// compile compiles a file of the snippet's. Valid syntax that goja lacks ends the run as a refusal.
func (a *agent) compile(c compilation) (*script, error) {
	name := a.run.shortPath(c.source.Path)
	if limit := a.run.config.Limits.SourceBytes; len(c.source.Text) > limit {
		a.halt(Result{Status: Limit, Cause: fmt.Sprintf("%s is larger than %d bytes (--max-source)", name, limit)})
	}
	a.recordListing(c.source)
	c.options.ES2018, c.options.Audited = a.run.dialect.es2018, a.run.isAudited
	c.options.RejectsStrictCallTargets = a.run.dialect.spiderMonkey
	if known := a.scripts[c.source.Path]; known != nil && (known.code.File.Text != c.source.Text || known.code.Goal != c.goal) {
		c.alias = fmt.Sprintf("%s#%d", c.source.Path, len(a.scripts))
	}
	script, err := c.cached()
	var fault *syntax.Error
	switch {
	case err == nil:
		a.scripts[cmp.Or(c.alias, c.source.Path)] = script
		if feature := script.code.File.Transform; feature != "" && c.source.Path != a.run.config.Entry.Path {
			a.Note(fmt.Sprintf("plain Node would not load %s, since it has %s", name, feature))
		}
		return script, nil
	case !errors.As(err, &fault):
		return nil, err
	case fault.Unsupported, c.options.EvalCall.Direct && needsCallersClass(fault.Message):
		a.halt(Result{Status: Refused, Cause: fmt.Sprintf("line %d of %s: evloop does not model this syntax: %s", fault.Line, name, strings.TrimSpace(fault.Text))})
	case fault.ModuleSyntax && fault.Hint == "":
		fault.Hint = "this is module syntax, so the file must run as an ES module, on a host such as node-esm"
	}
	return nil, &SyntaxError{Place: Place{name, fault.Line}, Column: fault.Column, Text: fault.Text, Message: fault.Message, Hint: fault.Hint}
}
