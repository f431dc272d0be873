package fastloop

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"evloop/engine/internal/syntax"
)

// maxLocals lets one word say which locals have a value.
const maxLocals = 63

// translator turns goja's tree, before it is lowered, into nodes.
type translator struct {
	*Unit
	// scope holds the locals that are visible, innermost last.
	scope   []*local
	targets []target
}

type local struct {
	name              string
	index             int
	constant, reached bool
}

// target is a statement that break or continue can name.
type target struct {
	labels []string
	// broken is nil for the unit's own loop, which only goja leaves. continued is nil for a block.
	broken, continued *node
}

// Loop translates a loop from the start of its body round to that place again. It returns nil if that is of no use.
// The test and the update may be nil.
func Loop(labels []string, test, update ast.Expression, body ast.Statement, offset int) *Unit {
	t := &translator{Unit: &Unit{offset: offset}}
	loop := t.loop(target{labels: labels}, test, update, body)
	// A closure made in the head would keep a binding whose value the fast path changes.
	if loop.parts[0].has(exitNode) || loop.parts[1].has(exitNode) || loop.parts[2].alwaysExits() {
		return nil
	}
	return t.finish(loop)
}

// Function translates a plain function, or returns nil.
func Function(source string, parameters *ast.ParameterList, body *ast.BlockStatement, variables []*ast.VariableDeclaration) *Unit {
	if source == "" || parameters.Rest != nil {
		return nil
	}
	t := &translator{Unit: &Unit{Source: source, offset: int(body.LeftBrace)}}
	for _, parameter := range parameters.List {
		name, simple := parameter.Target.(*ast.Identifier)
		if !simple || parameter.Initializer != nil {
			return nil
		}
		t.declare(name.Name.String(), false).reached = true
		t.Parameters = append(t.Parameters, name.Name.String())
	}
	for _, declaration := range variables {
		for _, name := range syntax.BindingNames(declaration.List) {
			if t.lookUp(name.Name.String()) == nil {
				t.declare(name.Name.String(), false).reached = true
			}
		}
	}
	if block := t.block(body.List); !block.alwaysExits() {
		return t.finish(block)
	}
	return nil
}

func (t *translator) finish(body *node) *Unit {
	if t.locals > maxLocals {
		return nil
	}
	t.ID, t.body = lastID.Add(1), body
	return t.Unit
}

func (t *translator) declare(name string, constant bool) *local {
	declared := &local{name: name, index: t.locals, constant: constant}
	t.scope = append(t.scope, declared)
	t.locals++
	return declared
}

func (t *translator) lookUp(name string) *local {
	for _, each := range slices.Backward(t.scope) {
		if each.name == name {
			return each
		}
	}
	return nil
}

// scoped translates a scope in which statements make declarations.
func (t *translator) scoped(statements []ast.Statement, translate func() *node) *node {
	outer := len(t.scope)
	defer func() { t.scope = t.scope[:outer] }()
	for _, statement := range statements {
		for labelled, ok := statement.(*ast.LabelledStatement); ok; labelled, ok = statement.(*ast.LabelledStatement) {
			statement = labelled.Statement
		}
		switch s := statement.(type) {
		case *ast.FunctionDeclaration, *ast.ClassDeclaration:
			return newNode(exitNode)
		case *ast.LexicalDeclaration:
			for _, name := range syntax.BindingNames(s.List) {
				t.declare(name.Name.String(), s.Token == token.CONST)
			}
		}
	}
	return translate()
}

func (t *translator) block(statements []ast.Statement) *node {
	return t.scoped(statements, func() *node {
		block := newNode(blockNode)
		for _, statement := range statements {
			part := t.statement(statement, nil)
			if block.parts = append(block.parts, part); part.form == exitNode {
				break
			}
		}
		return block
	})
}

func (t *translator) statement(statement ast.Statement, labels []string) *node {
	switch s := statement.(type) {
	case nil, *ast.EmptyStatement:
		return newNode(blockNode)
	case *ast.ExpressionStatement:
		if _, directive := s.Expression.(*ast.StringLiteral); directive {
			return newNode(blockNode)
		}
		return t.expression(s.Expression)
	case *ast.BlockStatement:
		return t.block(s.List)
	case *ast.VariableStatement:
		return t.declarations(s.List, false)
	case *ast.LexicalDeclaration:
		return t.declarations(s.List, true)
	case *ast.IfStatement:
		return newNode(ifNode, t.expression(s.Test), t.statement(s.Consequent, nil), t.statement(s.Alternate, nil))
	case *ast.WhileStatement:
		return t.innerLoop(labels, token.WHILE, s.Test, nil, s.Body)
	case *ast.DoWhileStatement:
		return t.innerLoop(labels, token.DO, s.Test, nil, s.Body)
	case *ast.ForStatement:
		return t.forLoop(s, labels)
	case *ast.LabelledStatement:
		return t.labelled(s, labels)
	case *ast.BranchStatement:
		return t.branch(s)
	case *ast.ReturnStatement:
		return t.returnStatement(s)
	}
	return newNode(exitNode)
}

func (t *translator) returnStatement(s *ast.ReturnStatement) *node {
	switch {
	case t.Source == "":
		return newNode(exitNode)
	case s.Argument == nil:
		return newNode(returnNode)
	}
	return newNode(returnNode, t.expression(s.Argument))
}

func (t *translator) declarations(bindings []*ast.Binding, lexical bool) *node {
	block := newNode(blockNode)
	for _, binding := range bindings {
		name, simple := binding.Target.(*ast.Identifier)
		if !simple {
			return newNode(exitNode)
		}
		var value *node
		if binding.Initializer != nil {
			value = t.expression(binding.Initializer)
		}
		if lexical {
			t.lookUp(name.Name.String()).reached = true
		}
		if value != nil && lexical {
			block.parts = append(block.parts, newNode(assignNode, t.expression(name), value))
		} else if value != nil {
			block.parts = append(block.parts, t.assignment(name, value))
		}
	}
	return block
}
