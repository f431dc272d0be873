package syntax

import (
	"errors"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
)

// Goal is the grammar by which a file is read.
type Goal int

const (
	// Script is a classic script, whose declarations are global.
	Script Goal = iota
	// Function is the body of a function, as in CommonJS.
	Function
	// Module is an ES module.
	Module
)

// Tree is a parsed file.
type Tree struct {
	File    *File
	Goal    Goal
	Program *ast.Program
	// Wrapper is the function around the code of a Function or Module. A module's is async.
	Wrapper *ast.FunctionLiteral
	// ImportKeywords holds the identifiers that stand for the keyword in import() and import.meta.
	ImportKeywords map[file.Idx]bool
	Clauses
}

// fault is a syntax error at an offset of the parser's.
type fault struct {
	offset  int
	message string
	// certain is set when the fault is surely the snippet's, and not a gap in goja's grammar.
	certain      bool
	moduleSyntax bool
}

// Parse reads a file. Parameters belong to the Function goal. An error is an *Error.
func Parse(path, text string, goal Goal, parameters string) (*Tree, error) {
	f := &File{Path: path, Text: text, code: text}
	if strings.HasPrefix(text, "#!") {
		f.code = "//" + text[2:]
	}
	if isTypeScript(path) {
		if err := f.stripTypes(); err != nil {
			return nil, err
		}
	}
	f.lineStarts = lineStarts(f.code)
	tree, problem := parse(f, goal, parameters)
	if problem != nil {
		return nil, f.diagnose(goal, problem)
	}
	return tree, nil
}

func parse(f *File, goal Goal, parameters string) (*Tree, *fault) {
	prefix, suffix := "", ""
	switch goal {
	case Function:
		prefix, suffix = "(function ("+parameters+") {\n", "\n})"
	case Module:
		prefix, suffix = "(async function () {'use strict';\n", "\n})"
	case Script:
	}
	f.prefix = len(prefix)
	tree := &Tree{File: f, Goal: goal, ImportKeywords: map[file.Idx]bool{}}
	patcher := &clausePatcher{tree: tree, text: []byte(prefix + f.code + suffix)}
	if problem := patcher.parseAll(); problem != nil {
		return nil, problem
	}
	// With no text, goja reports a position as column offset+1 of line 1, which File maps back.
	tree.Program.File = file.NewFile(f.Path, "", 1)
	if goal == Script {
		return tree, nil
	}
	if tree.Wrapper = soleFunction(tree.Program); tree.Wrapper == nil {
		return nil, &fault{offset: len(prefix) + len(f.code), message: "Unexpected token '}'"}
	}
	return tree, patcher.bindExports()
}

// parseAll parses until no module clause is left. goja knows none, so its first error points at the
// next one; that clause is read here and overwritten with plain JavaScript of the same length.
func (p *clausePatcher) parseAll() *fault {
	for {
		program, err := parser.ParseFile(nil, p.tree.File.Path, p.text, 0, parser.WithDisableSourceMaps)
		if err == nil {
			p.tree.Program = program
			return nil
		}
		var list parser.ErrorList
		if !errors.As(err, &list) {
			return &fault{message: err.Error()}
		}
		if problem := p.patchAt(list[0].Offset, list[0].Message); problem != nil {
			return problem
		}
	}
}

// soleFunction returns nil if stray braces in the code closed the wrapper early.
func soleFunction(program *ast.Program) *ast.FunctionLiteral {
	if len(program.Body) != 1 {
		return nil
	}
	statement, ok := program.Body[0].(*ast.ExpressionStatement)
	if !ok {
		return nil
	}
	function, _ := statement.Expression.(*ast.FunctionLiteral)
	return function
}

// BoundNames lists the variables that a statement declares.
func BoundNames(statement ast.Statement) []*ast.Identifier {
	switch s := statement.(type) {
	case *ast.VariableStatement:
		return BindingNames(s.List)
	case *ast.LexicalDeclaration:
		return BindingNames(s.List)
	case *ast.FunctionDeclaration:
		return []*ast.Identifier{s.Function.Name}
	case *ast.ClassDeclaration:
		return []*ast.Identifier{s.Class.Name}
	}
	return nil
}

// BindingNames lists the variables that declarators or parameters bind.
func BindingNames(bindings []*ast.Binding) (names []*ast.Identifier) {
	for _, binding := range bindings {
		names = append(names, PatternNames(binding.Target)...)
	}
	return names
}

// PatternNames lists the variables that a binding pattern binds.
func PatternNames(pattern ast.Expression) (names []*ast.Identifier) {
	switch p := pattern.(type) {
	case *ast.Identifier:
		return []*ast.Identifier{p}
	case *ast.AssignExpression:
		return PatternNames(p.Left)
	case *ast.PropertyShort:
		return []*ast.Identifier{&p.Name}
	case *ast.PropertyKeyed:
		return PatternNames(p.Value)
	case *ast.ArrayPattern:
		for _, element := range p.Elements {
			names = append(names, PatternNames(element)...)
		}
		return append(names, PatternNames(p.Rest)...)
	case *ast.ObjectPattern:
		for _, property := range p.Properties {
			names = append(names, PatternNames(property)...)
		}
		return append(names, PatternNames(p.Rest)...)
	}
	return nil
}
