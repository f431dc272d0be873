package endless

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"evloop/engine/internal/syntax"
)

// A plain file can reach only these. None changes an object or gives a made-up value, and only readFile makes work that
// is not a waiting task.
var (
	plainGlobals = []string{
		"console", "process", "Promise", "queueMicrotask", "setTimeout", "setInterval", "setImmediate",
		"clearTimeout", "clearInterval", "clearImmediate", "Error", "undefined", "__filename",
	}
	plainProperties = []string{
		"log", "info", "warn", "error", "nextTick", "resolve", "reject", "all", "race", "then", "catch", "finally", "readFile",
	}
)

// survey tells whether a file is plain: it assigns to nothing but its own variables, so every built-in does what it
// usually does. Syntax that is not listed here is not plain.
type survey struct {
	isOdd bool
	// isScript says that a var may be a property that the global object already has.
	isScript  bool
	usesFiles bool
	awaits    int
	uses      []use
	// bindings counts the declarations of and assignments to each name, in any scope.
	bindings map[string]int
	// functions holds those that a declaration names.
	functions map[string]ast.Expression
	loops     []ast.Statement
}

// scope takes a var to belong to its block, so a use outside that is not plain.
type scope struct {
	outer *scope
	names []string
}

type use struct {
	name string
	in   *scope
}

func (s *scope) has(name string) bool {
	return s != nil && (slices.Contains(s.names, name) || s.outer.has(name))
}

func (s *survey) isPlain() bool {
	isRebound := func(global string) bool { return s.bindings[global] > 0 }
	isUnknown := func(u use) bool { return !u.in.has(u.name) && !slices.Contains(plainGlobals, u.name) }
	return !s.isOdd && !isRebound("require") && !slices.ContainsFunc(plainGlobals, isRebound) && !slices.ContainsFunc(s.uses, isUnknown)
}

// enter walks a node that has a scope of its own.
func (s *survey) enter(root any, outer *scope) {
	in := &scope{outer: outer}
	if function, ok := root.(*ast.FunctionLiteral); ok && function.Name != nil {
		s.declare(function.Name, function, in)
	}
	syntax.Walk(root, func(node any) bool { return node == root || s.visit(node, in) })
}

// visit reports whether to go on into the node.
func (s *survey) visit(node any, in *scope) bool {
	switch n := node.(type) {
	case *ast.FunctionDeclaration:
		in.names = append(in.names, nameOf(n.Function.Name))
	case *ast.WhileStatement, *ast.ForStatement:
		s.loops = append(s.loops, node.(ast.Statement))
		s.enter(node, in)
		return false
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.BlockStatement:
		s.enter(node, in)
		return false
	case *ast.VariableStatement, *ast.ForLoopInitializerVarDeclList:
		s.isOdd = s.isOdd || s.isScript
	case *ast.LexicalDeclaration:
		for _, binding := range n.List {
			s.functions[nameOf(binding.Target)] = binding.Initializer
		}
	case *ast.ParameterList:
		s.isOdd = s.isOdd || n.Rest != nil
	case *ast.Binding:
		s.declare(n.Target, nil, in)
	case *ast.AssignExpression:
		s.bind(n.Left)
	case *ast.UnaryExpression:
		if n.Operator == token.INCREMENT || n.Operator == token.DECREMENT || n.Operator == token.DELETE {
			s.bind(n.Operand)
		}
	case *ast.Identifier:
		s.uses = append(s.uses, use{n.Name.String(), in})
	case *ast.DotExpression:
		s.isOdd = s.isOdd || !slices.Contains(plainProperties, n.Identifier.Name.String())
	case *ast.CallExpression:
		if requiresFiles(n) {
			s.usesFiles = true
			return false
		}
	case *ast.AwaitExpression:
		s.awaits++
	case *ast.ExpressionStatement, *ast.EmptyStatement, *ast.IfStatement, *ast.ReturnStatement, *ast.BranchStatement, *ast.ThrowStatement,
		*ast.ForLoopInitializerLexicalDecl, *ast.ExpressionBody, *ast.NewExpression, *ast.BinaryExpression,
		*ast.ConditionalExpression, *ast.ArrayLiteral, *ast.TemplateLiteral, *ast.TemplateElement,
		*ast.StringLiteral, *ast.NumberLiteral, *ast.BooleanLiteral, *ast.NullLiteral:
	default:
		s.isOdd = true
	}
	return !s.isOdd
}

func (s *survey) declare(target, function ast.Expression, in *scope) {
	name := nameOf(target)
	if in.names = append(in.names, name); function != nil {
		s.functions[name] = function
	}
	s.bind(target)
}

func (s *survey) bind(target ast.Expression) {
	name := nameOf(target)
	s.bindings[name]++
	s.isOdd = s.isOdd || name == ""
}

// nameOf returns "" for all but an identifier.
func nameOf(expression ast.Expression) string {
	if identifier, ok := expression.(*ast.Identifier); ok && identifier != nil {
		return identifier.Name.String()
	}
	return ""
}

func requiresFiles(call *ast.CallExpression) bool {
	if nameOf(call.Callee) != "require" || len(call.ArgumentList) != 1 {
		return false
	}
	name, ok := call.ArgumentList[0].(*ast.StringLiteral)
	return ok && (name.Value == "fs" || name.Value == "node:fs")
}
