package fastloop

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

func (t *translator) expression(expression ast.Expression) *node {
	switch e := expression.(type) {
	case *ast.NumberLiteral:
		switch value := e.Value.(type) {
		case int64:
			return &node{form: numberNode, value: float64(value)}
		case float64:
			return &node{form: numberNode, value: value}
		}
	case *ast.BooleanLiteral:
		return &node{form: booleanNode, value: fromBool(e.Value)}
	case *ast.Identifier, *ast.DotExpression:
		return t.reference(e, nil)
	case *ast.UnaryExpression:
		return t.unary(e)
	case *ast.BinaryExpression:
		return t.binary(e.Operator, e.Left, e.Right)
	case *ast.AssignExpression:
		return t.assignExpression(e)
	case *ast.ConditionalExpression:
		return newNode(choiceNode, t.expression(e.Test), t.expression(e.Consequent), t.expression(e.Alternate))
	case *ast.SequenceExpression:
		return newNode(sequenceNode, t.expressions(e.Sequence)...)
	case *ast.CallExpression:
		return t.call(e)
	}
	return newNode(exitNode)
}

func (t *translator) expressions(list []ast.Expression) (nodes []*node) {
	for _, each := range list {
		nodes = append(nodes, t.expression(each))
	}
	return nodes
}

func (t *translator) call(e *ast.CallExpression) *node {
	call := newNode(callNode, t.expressions(e.ArgumentList)...)
	if call.alwaysExits() {
		return newNode(exitNode)
	}
	callee := t.reference(e.Callee, nil)
	if callee.form != inputNode {
		return newNode(exitNode)
	}
	call.index = callee.index
	return call
}

// reference translates a variable, or the given properties of it. Those cannot change, since no unit sets a property.
func (t *translator) reference(expression ast.Expression, properties []string) *node {
	switch e := expression.(type) {
	case *ast.DotExpression:
		return t.reference(e.Left, append([]string{e.Identifier.Name.String()}, properties...))
	case *ast.Identifier:
		name := e.Name.String()
		if declared := t.lookUp(name); declared != nil {
			if declared.reached && properties == nil {
				return &node{form: localNode, index: declared.index}
			}
		} else if name != "arguments" && name != "eval" {
			return &node{form: inputNode, index: t.input(name, properties)}
		}
	}
	return newNode(exitNode)
}

func (t *translator) input(name string, properties []string) int {
	outer := slices.IndexFunc(t.Outer, func(v Variable) bool { return v.Name == name })
	if outer < 0 {
		outer, t.Outer = len(t.Outer), append(t.Outer, Variable{Name: name})
	}
	index := slices.IndexFunc(t.inputs, func(in input) bool { return in.outer == outer && slices.Equal(in.properties, properties) })
	if index < 0 {
		index, t.inputs = len(t.inputs), append(t.inputs, input{outer, properties})
	}
	return index
}

func (t *translator) unary(e *ast.UnaryExpression) *node {
	switch e.Operator {
	case token.MINUS, token.PLUS, token.NOT, token.BITWISE_NOT:
		return &node{form: unaryNode, operator: e.Operator, parts: []*node{t.expression(e.Operand)}}
	case token.INCREMENT, token.DECREMENT:
		operator, one := token.PLUS, &ast.NumberLiteral{Value: int64(1)}
		if e.Operator == token.DECREMENT {
			operator = token.MINUS
		}
		assignment := t.assignment(e.Operand, t.binary(operator, e.Operand, one))
		if e.Postfix && assignment.form == assignNode {
			return newNode(postfixNode, assignment.parts[0], assignment)
		}
		return assignment
	default:
		return newNode(exitNode)
	}
}

func (t *translator) binary(operator token.Token, left, right ast.Expression) *node {
	form := binaryNode
	_, computes := arithmetic[operator]
	_, compares := comparisons[operator]
	if operator == token.LOGICAL_AND || operator == token.LOGICAL_OR {
		form = logicalNode
	} else if !computes && !compares {
		return newNode(exitNode)
	}
	return &node{form: form, operator: operator, parts: []*node{t.expression(left), t.expression(right)}}
}

func (t *translator) assignExpression(e *ast.AssignExpression) *node {
	if e.Operator == token.ASSIGN {
		return t.assignment(e.Left, t.expression(e.Right))
	}
	if _, computes := arithmetic[e.Operator]; !computes {
		return newNode(exitNode)
	}
	return t.assignment(e.Left, t.binary(e.Operator, e.Left, e.Right))
}

// assignment keeps functions pure: only a loop may change an outer variable.
func (t *translator) assignment(target ast.Expression, value *node) *node {
	name, simple := target.(*ast.Identifier)
	if !simple || value.alwaysExits() {
		return newNode(exitNode)
	}
	switch variable := t.expression(name); {
	case variable.form == localNode && !t.lookUp(name.Name.String()).constant:
		return newNode(assignNode, variable, value)
	case variable.form == inputNode && t.Source == "":
		t.Outer[t.inputs[variable.index].outer].Written = true
		return newNode(assignNode, variable, value)
	}
	return newNode(exitNode)
}
