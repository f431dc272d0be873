package realm

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/lower"
	"evloop/engine/internal/script"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/syntax"
	"evloop/engine/internal/trace"
)

// Compiler compiles and runs the snippet's code. It implements engine.Compiler.
type Compiler struct {
	realm       *Realm
	importMetas map[string]goja.Value
	dynamic     dynamicCode
}

func (c *Compiler) CompileScript(source snippet.Source) (run func(), err error) {
	compiled, err := c.compile(script.Compilation{Source: source, Goal: syntax.Script})
	if err != nil {
		return nil, err
	}
	return func() { c.evaluate(compiled) }, nil
}

func (c *Compiler) CompileFunction(source snippet.Source, parameters ...string) (goja.Value, error) {
	return c.compileFunction(source, parameters, lower.Options{})
}

func (c *Compiler) CompilePrelude(source snippet.Source, parameters ...string) (goja.Value, error) {
	body, err := c.compileFunction(source, parameters, lower.Options{ExposeDeclarations: true})
	if err != nil {
		return nil, err
	}
	return c.realm.Function("", 0, func(call goja.FunctionCall) goja.Value {
		variables, ok := c.realm.Call(body, call.This, call.Arguments...).(*goja.Object)
		if !ok {
			c.realm.thread.Reporter.Refuse("a prelude that returns early")
		}
		for _, name := range variables.Keys() {
			accessors := js.Items(variables.Get(name))
			js.Must(c.realm.js.GlobalObject().DefineAccessorProperty(name, accessors[0], accessors[1], goja.FLAG_TRUE, goja.FLAG_FALSE))
		}
		return goja.Undefined()
	}), nil
}

func (c *Compiler) compileFunction(source snippet.Source, parameters []string, options lower.Options) (goja.Value, error) {
	compiled, err := c.compile(script.Compilation{Source: source, Goal: syntax.Function, Parameters: strings.Join(parameters, ","), Options: options})
	if err != nil {
		return nil, err
	}
	return c.evaluate(compiled), nil
}

func (c *Compiler) evaluate(compiled *script.Script) goja.Value {
	if c.realm.defineIntrinsics(compiled.Intrinsics); compiled.HasRegExp {
		c.realm.language.TouchRegExp()
	}
	c.realm.meter.Fast.Add(compiled)
	value, err := c.realm.js.RunProgram(compiled.Program)
	js.Must(err)
	return value
}

// compile compiles a file of the snippet's. Valid syntax that goja lacks ends the run as a refusal.
func (c *Compiler) compile(code script.Compilation) (*script.Script, error) {
	name := c.realm.thread.Run.ShortPath(code.Source.Path)
	if limit := c.realm.run.MaxSourceBytes; len(code.Source.Text) > limit {
		c.realm.thread.Halt(trace.Result{Status: trace.Limit, Cause: fmt.Sprintf("%s is larger than %d bytes (--max-source)", name, limit)})
	}
	c.recordListing(code.Source)
	code.Options.NodeEnv = code.Source.NodeEnv
	code.Options.ES2018, code.Options.Audited = c.realm.run.Profile.ES2018, c.realm.run.MadeUp.IsAudited()
	code.Options.RejectsStrictCallTargets, code.IsWatched = c.realm.run.Profile.SpiderMonkey, c.realm.Touches != nil
	code.IsWatched = code.IsWatched || c.realm.run.Accesses != nil && c.realm.thread.Run.Package(code.Source.Path) == ""
	code.Options.LacksUsing, code.Options.NamesTokens = !c.realm.run.Profile.HasUsing(), c.realm.run.Profile.Node >= 20
	code.Options.UsingQuirks = c.realm.run.Profile.Usings
	if known := c.realm.scripts.ByName[code.Source.Path]; known != nil && (known.File.Text != code.Source.Text || known.Goal != code.Goal) {
		code.Alias = fmt.Sprintf("%s#%d", code.Source.Path, len(c.realm.scripts.ByName))
	}
	compiled, err := code.Cached()
	if comment, isFaulty := errors.AsType[*syntax.TakesError](err); isFaulty {
		// The real host would run this file, so the snippet must not get an error that it could catch.
		where := c.realm.thread.Run.Describe(snippet.Position{File: code.Source.Path, Line: comment.Line})
		c.realm.thread.Halt(trace.Result{Status: trace.Refused, Cause: where + ": " + comment.Error()})
	}
	var fault *syntax.Error
	switch {
	case err == nil:
		c.realm.scripts.ByName[cmp.Or(code.Alias, code.Source.Path)] = compiled
		c.realm.scripts.HasTakes = c.realm.scripts.HasTakes || len(compiled.Takes) > 0
		if feature := compiled.File.Transform; feature != "" && code.Source.Path != c.realm.run.Entry.Path && code.Source.NodeEnv == "" {
			c.realm.thread.Reporter.Note(fmt.Sprintf("plain Node would not load %s, since it has %s", name, feature))
		}
		return compiled, nil
	case !errors.As(err, &fault):
		return nil, err
	case fault.Unsupported, code.Options.EvalCall.Direct && needsCallersClass(fault.Message):
		c.realm.thread.Halt(trace.Result{Status: trace.Refused, Cause: fmt.Sprintf("line %d of %s: evloop does not model this syntax: %s", fault.Line, name, strings.TrimSpace(fault.Text))})
	case fault.ModuleSyntax && fault.Hint == "":
		fault.Hint = "this is module syntax, so the file must run as an ES module, on a host such as node-esm"
	}
	return nil, &snippet.SyntaxError{Place: trace.Place{File: name, Line: fault.Line}, Column: fault.Column, Text: fault.Text, Message: fault.Message, Hint: fault.Hint}
}

// recordListing is told of each piece of code before it is compiled. A page's scripts are shown by the page.
func (c *Compiler) recordListing(source snippet.Source) {
	run := c.realm.run
	if c.realm.thread.Run.Detail < trace.WithStacks || c.realm.scripts.ByName[source.Path] != nil {
		return
	}
	if source.Path == run.Entry.Path {
		source = run.Entry
	} else if run.Page != nil && source.Path == run.Page.Path {
		source = *run.Page
	}
	c.realm.thread.Run.Record(trace.Event{Listing: &trace.Listing{Agent: c.realm.thread.Name, File: c.realm.thread.Run.ShortPath(source.Path), Text: source.Text}})
}
