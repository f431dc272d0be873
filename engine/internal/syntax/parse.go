package syntax

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"

	"evloop/engine/internal/syntax/skim"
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
	// Eval is the code of an eval.
	Eval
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
	// CallTargets holds, by its closing parenthesis, what V8 throws once it has run a call that is assigned to.
	CallTargets map[file.Idx]string
	// Usings holds the declarations of resources, each of which is a const in the tree, by their position.
	Usings map[file.Idx]Using
	Clauses
}

// fault is a syntax error. Its offset is the parser's until parse returns it.
type fault struct {
	offset  int
	message string
	// certain is set when the fault is surely the snippet's, and not a gap in goja's grammar.
	certain      bool
	moduleSyntax bool
}

// Parse reads a file, and the tree is the caller's to change. Parameters belong to the Function goal. An error is an *Error.
func Parse(path, text string, goal Goal, parameters string) (*Tree, error) {
	f, tree := takeSurveyed(path, text, goal, parameters)
	if tree != nil {
		return tree, nil
	}
	if f == nil {
		fresh, err := newFile(path, text)
		if f = &fresh; err != nil {
			return nil, err
		}
	}
	tree, problem := parse(*f, goal, parameters)
	if problem != nil {
		return nil, f.diagnose(goal, problem)
	}
	return tree, nil
}

func newFile(path, text string) (f File, err error) {
	f = File{Path: path, Text: text, code: text}
	if rest, found := strings.CutPrefix(text, "#!"); found {
		f.code = "//" + rest
	}
	switch f.lineStarts = lineStarts(f.code); {
	case isTypeScript(path):
		err = f.stripTypes()
	case IsJSX(path):
		err = f.compileJSX()
	}
	return f, err
}

// parse gives the tree its own copy of the file. It returns a fault with an offset into the code.
func parse(f File, goal Goal, parameters string) (*Tree, *fault) {
	prefix, suffix := "", "\n})"
	switch goal {
	case Function:
		prefix = "(function (" + parameters + ") {\n"
	case Module:
		prefix = "(async function () {'use strict';\n"
	case Script:
		// The offsets are those of a CommonJS file, so that the tree is the same when it is made from a survey's.
		prefix, suffix = strings.Repeat(" ", len("(function ("+commonJS+") {"))+"\n", ""
	case Eval:
		suffix = ""
	}
	f.prefix = len(prefix)
	tree := &Tree{File: &f, Goal: goal, ImportKeywords: map[file.Idx]bool{}, CallTargets: map[file.Idx]string{}}
	patcher := &clausePatcher{tree: tree, text: []byte(prefix + f.code + suffix)}
	problem := patcher.parseAll()
	if problem == nil && suffix != "" {
		if tree.Wrapper = soleFunction(tree.Program); tree.Wrapper == nil {
			return nil, &fault{offset: len(f.code), message: "Unexpected token '}'"}
		}
		problem = patcher.bindExports()
	}
	if problem == nil {
		problem = tree.checkUsings()
	}
	if problem != nil {
		problem.offset = f.codeOffset(problem.offset)
		return nil, problem
	}
	// With no text, goja reports a position as column offset+1 of line 1, which File maps back.
	tree.Program.File = file.NewFile(f.Path, "", 1)
	return tree, nil
}

// parseAll overwrites what goja does not know with plain JavaScript of the same length, and parses the result.
func (p *clausePatcher) parseAll() *fault {
	// Most scripts need nothing overwritten.
	var unpatched *fault
	if p.tree.Goal != Module {
		if unpatched = p.parse(); unpatched == nil {
			return nil
		}
	}
	parsePatched := func() *fault {
		if unpatched != nil && len(p.tree.CallTargets)+len(p.tree.ImportKeywords)+len(p.tree.Usings) == 0 {
			return unpatched
		}
		return p.parse()
	}
	f := p.tree.File
	findings := skim.JavaScript(f.code)
	if p.tree.Goal == Module && len(findings.HTMLComments) > 0 {
		return &fault{offset: f.prefix + findings.HTMLComments[0], message: "HTML comments are not allowed in modules", certain: true}
	}
	p.patchCallTargets(findings.CallTargets)
	p.patchUsings(findings.Usings)
	for _, offset := range findings.Keywords {
		if inClause := p.patchAt(f.prefix + offset); inClause != nil {
			// The parser stops at this keyword, unless there is a fault before it.
			if earlier := parsePatched(); earlier != nil && earlier.offset < f.prefix+offset {
				return earlier
			}
			return inClause
		}
	}
	return parsePatched()
}

// parseFile is a variable so that a test can count the parses.
var parseFile = parser.ParseFile

func (p *clausePatcher) parse() *fault {
	program, err := parseFile(nil, p.tree.File.Path, p.text, 0, parser.WithDisableSourceMaps)
	if list, ok := errors.AsType[parser.ErrorList](err); ok {
		// As it recovers from a fault, the parser can take the wrapper for an arrow's parameters, and blame that too.
		first := list[max(slices.IndexFunc(list, func(e *parser.Error) bool { return e.Offset >= p.tree.File.prefix }), 0)]
		return &fault{offset: first.Offset, message: first.Message}
	} else if err != nil {
		return &fault{message: err.Error()}
	}
	p.tree.Program = program
	return nil
}

// patchCallTargets turns "f() = 1" into "f() | 1", and the like. Nothing behind the call will run.
func (p *clausePatcher) patchCallTargets(targets []skim.CallTarget) {
	f := p.tree.File
	for _, target := range targets {
		operator := p.text[f.prefix+target.Operator.Start : f.prefix+target.Operator.End]
		standIn, place := "|   ", "in assignment"
		if target.Operator.Start < target.End {
			standIn, place = "! ", "expression in prefix operation"
		} else if !bytes.HasSuffix(operator, []byte("=")) {
			standIn, place = "|0", "expression in postfix operation"
		}
		copy(operator, standIn)
		p.tree.CallTargets[file.Idx(f.prefix+target.End)] = "Invalid left-hand side " + place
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
