package fastloop

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

func (t *translator) loop(as target, test, update ast.Expression, body ast.Statement) *node {
	as.continued = newNode(loopNode, &node{form: booleanNode, value: 1}, newNode(blockNode), nil)
	parts := as.continued.parts
	if test != nil {
		parts[0] = t.expression(test)
	}
	if update != nil {
		parts[1] = t.expression(update)
	}
	parts[2] = t.within(as, body, nil)
	return as.continued
}

func (t *translator) within(as target, body ast.Statement, labels []string) *node {
	t.targets = append(t.targets, as)
	defer func() { t.targets = t.targets[:len(t.targets)-1] }()
	return t.statement(body, labels)
}

func (t *translator) innerLoop(labels []string, keyword token.Token, test, update ast.Expression, body ast.Statement) *node {
	breakable := newNode(breakableNode)
	loop := t.loop(target{labels: labels, broken: breakable}, test, update, body)
	loop.operator, breakable.parts = keyword, []*node{loop}
	return breakable
}

func (t *translator) forLoop(s *ast.ForStatement, labels []string) *node {
	var head ast.Statement
	switch initializer := s.Initializer.(type) {
	case *ast.ForLoopInitializerExpression:
		head = &ast.ExpressionStatement{Expression: initializer.Expression}
	case *ast.ForLoopInitializerVarDeclList:
		head = &ast.VariableStatement{List: initializer.List}
	case *ast.ForLoopInitializerLexicalDecl:
		head = &initializer.LexicalDeclaration
	}
	return t.scoped([]ast.Statement{head}, func() *node {
		return newNode(blockNode, t.statement(head, nil), t.innerLoop(labels, token.FOR, s.Test, s.Update, s.Body))
	})
}

func (t *translator) labelled(s *ast.LabelledStatement, outerLabels []string) *node {
	breakable, labels := newNode(breakableNode), append(slices.Clip(outerLabels), s.Label.Name.String())
	breakable.parts = []*node{t.within(target{labels: labels, broken: breakable}, s.Statement, labels)}
	return breakable
}

func (t *translator) branch(s *ast.BranchStatement) *node {
	for _, each := range slices.Backward(t.targets) {
		if s.Label == nil && each.continued == nil || s.Label != nil && !slices.Contains(each.labels, s.Label.Name.String()) {
			continue
		}
		jump := &node{form: breakNode, target: each.broken}
		if s.Token == token.CONTINUE {
			jump = &node{form: continueNode, target: each.continued}
		}
		if jump.target != nil {
			return jump
		}
		break
	}
	return newNode(exitNode)
}
