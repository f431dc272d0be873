package lower

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"evloop/engine/internal/syntax"
)

// blockHoister implements the web's legacy rule for sloppy code, which goja lacks: a function declared
// in a block is also a var of the enclosing function, assigned when the declaration is reached.
// https://tc39.es/ecma262/#sec-block-level-function-declarations-web-legacy-compatibility-semantics
type blockHoister struct {
	*source
	// shadowed holds the names for which a var would clash with an enclosing declaration.
	shadowed []*ast.Identifier
	// setters assign the vars from inside blocks, where the functions' own bindings hide them.
	setters   []ast.Statement
	variables *[]*ast.VariableDeclaration
}

func (s *source) hoistBlockFunctions(list []ast.Statement, parameters *ast.ParameterList, variables *[]*ast.VariableDeclaration) []ast.Statement {
	h := &blockHoister{source: s, shadowed: lexicalNames(list), variables: variables}
	if parameters != nil {
		h.shadowed = slices.Concat(h.shadowed, syntax.BindingNames(parameters.List), syntax.PatternNames(parameters.Rest))
	}
	for _, statement := range list {
		h.visit(statement)
	}
	return prepend(list, h.setters...)
}

// lexicalNames lists what let, const and class declare.
func lexicalNames(list []ast.Statement) (names []*ast.Identifier) {
	for _, statement := range list {
		if is[*ast.LexicalDeclaration](statement) || is[*ast.ClassDeclaration](statement) {
			names = append(names, syntax.BoundNames(statement)...)
		}
	}
	return names
}

func (h *blockHoister) under(names []*ast.Identifier, visit func()) {
	outer := len(h.shadowed)
	h.shadowed = append(h.shadowed, names...)
	visit()
	h.shadowed = h.shadowed[:outer]
}

func (h *blockHoister) visit(statement ast.Statement) {
	switch s := statement.(type) {
	case *ast.BlockStatement:
		h.scope(&s.List)
	case *ast.SwitchStatement:
		lists := make([]*[]ast.Statement, len(s.Body))
		for i, clause := range s.Body {
			lists[i] = &clause.Consequent
		}
		h.scope(lists...)
	case *ast.IfStatement:
		s.Consequent, s.Alternate = inBlock(s.Consequent), inBlock(s.Alternate)
		h.visit(s.Consequent)
		h.visit(s.Alternate)
	case *ast.TryStatement:
		h.visit(s.Body)
		if s.Catch != nil {
			var names []*ast.Identifier
			if targetName(s.Catch.Parameter) == "" {
				names = syntax.PatternNames(s.Catch.Parameter)
			}
			h.under(names, func() { h.visit(s.Catch.Body) })
		}
		if s.Finally != nil {
			h.visit(s.Finally)
		}
	default:
		if names, body := innerStatement(statement); body != nil {
			h.under(names, func() { h.visit(body) })
		}
	}
}

// innerStatement returns the body of a loop or the like, and the names that its head declares.
func innerStatement(statement ast.Statement) (names []*ast.Identifier, body ast.Statement) {
	declared := func(into ast.ForInto) []*ast.Identifier {
		if declaration, ok := into.(*ast.ForDeclaration); ok {
			return syntax.PatternNames(declaration.Target)
		}
		return nil
	}
	switch s := statement.(type) {
	case *ast.ForStatement:
		if head, ok := s.Initializer.(*ast.ForLoopInitializerLexicalDecl); ok {
			names = syntax.BindingNames(head.LexicalDeclaration.List)
		}
		return names, s.Body
	case *ast.ForInStatement:
		return declared(s.Into), s.Body
	case *ast.ForOfStatement:
		return declared(s.Into), s.Body
	case *ast.WhileStatement:
		return nil, s.Body
	case *ast.DoWhileStatement:
		return nil, s.Body
	case *ast.WithStatement:
		return nil, s.Body
	case *ast.LabelledStatement:
		return nil, s.Statement
	}
	return nil, nil
}

// inBlock gives "if (x) function f() {}" the block that it is meant to have.
func inBlock(statement ast.Statement) ast.Statement {
	if declaration, ok := statement.(*ast.FunctionDeclaration); ok && isHoistable(declaration) {
		return at(statement.Idx0()).block(statement)
	}
	return statement
}

func isHoistable(declaration *ast.FunctionDeclaration) bool {
	return !declaration.Function.Async && !declaration.Function.Generator
}

// scope visits the statement lists that share one block scope.
func (h *blockHoister) scope(lists ...*[]ast.Statement) {
	var names []*ast.Identifier
	for _, list := range lists {
		names = append(names, lexicalNames(*list)...)
	}
	h.under(names, func() {
		for _, list := range lists {
			var rewritten []ast.Statement
			for _, statement := range *list {
				h.visit(statement)
				rewritten = append(rewritten, statement)
				if declaration, ok := statement.(*ast.FunctionDeclaration); ok && isHoistable(declaration) {
					rewritten = append(rewritten, h.hoist(declaration.Function.Name)...)
				}
			}
			*list = rewritten
		}
	})
}

func (h *blockHoister) hoist(name *ast.Identifier) []ast.Statement {
	if slices.ContainsFunc(h.shadowed, func(other *ast.Identifier) bool { return other.Name == name.Name }) {
		return nil
	}
	p, text, setter := at(name.Idx), name.Name.String(), h.newName("hoist")
	h.setters = append(h.setters, p.declare(token.LET, p.name(setter), p.arrow(assign(p.name(text), p.name("%value")), "%value")))
	if h.fn.isEval {
		h.setters = append(h.setters, h.hoistInCaller(p, text, setter))
	} else {
		*h.variables = append(*h.variables, &ast.VariableDeclaration{Var: name.Idx, List: []*ast.Binding{{Target: p.name(text)}}})
	}
	return []ast.Statement{do(p.intrinsic(setter, p.name(text)))}
}
