package v8

import (
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
	"evloop/engine/internal/lazy"
	"evloop/engine/internal/syntax"
)

// CheckPatterns makes RegExp throw for the invalid patterns that goja lets pass, and compile a valid one once in a process.
func (e *Errors) CheckPatterns(class goja.Value) {
	gojax.Intercept(class, func(original gojax.Call) gojax.Call {
		return func(c goja.FunctionCall) goja.Value {
			made := original(c)
			e.checkPattern(c.Arguments)
			return made
		}
	})
	gojax.InterceptNew(class, func(original gojax.Construct) gojax.Construct {
		return func(args []goja.Value, newTarget *goja.Object) *goja.Object {
			if newTarget == nil || newTarget == class {
				if program := literalFor(args); program != nil {
					made, err := e.RunProgram(program)
					js.Must(err)
					return made.(*goja.Object)
				}
			}
			made := original(args, newTarget)
			e.checkPattern(args)
			return made
		}
	})
}

// checkPattern comes after goja's own checks, which tell more. It converts no object to text, since that would show.
func (e *Errors) checkPattern(args []goja.Value) {
	call := js.ClassCall{Arguments: args}
	pattern, flags := call.Argument(0), ""
	if goja.IsString(call.Argument(1)) {
		flags = call.Argument(1).String()
	}
	if goja.IsString(pattern) && !syntax.IsValidPattern(pattern.String(), flags) {
		panic(e.languageError("SyntaxError", "Invalid regular expression: /"+pattern.String()+"/"+flags, unknown, frame{}))
	}
}

type literal struct{ pattern, flags string }

// literals holds a program that evaluates each. goja compiles a literal along with its program, which all runtimes
// share, but compiles the arguments of RegExp at each call.
var literals lazy.Table[literal, *goja.Program]

// literalFor returns nil unless the arguments of RegExp are short ASCII strings, and valid.
func literalFor(args []goja.Value) *goja.Program {
	const longest = 200
	var texts [2]string
	for i, arg := range args[:min(len(args), len(texts))] {
		if !goja.IsString(arg) || gojax.Size(arg) > longest || len(arg.String()) != gojax.Size(arg) {
			return nil
		}
		texts[i] = strings.Clone(arg.String()) // It may be part of a long string.
	}
	return literals.Get(literal{texts[0], texts[1]}, literal.compile)
}

func (l literal) compile() *goja.Program {
	statement := &ast.ExpressionStatement{Expression: &ast.RegExpLiteral{Idx: 1, Pattern: l.pattern, Flags: l.flags}}
	program, err := goja.CompileAST(&ast.Program{File: file.NewFile(js.BootstrapName, "", 1), Body: []ast.Statement{statement}}, false)
	if err != nil || !syntax.IsValidPattern(l.pattern, l.flags) {
		return nil
	}
	return program
}
