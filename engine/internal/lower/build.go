package lower

import (
	"slices"
	"strconv"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// at builds nodes that all carry one position of the original source.
type at file.Idx

func (p at) name(name string) *ast.Identifier {
	return &ast.Identifier{Idx: file.Idx(p), Name: unistring.NewFromString(name)}
}

func (p at) text(value string) *ast.StringLiteral {
	return &ast.StringLiteral{Idx: file.Idx(p), Literal: strconv.Quote(value), Value: unistring.NewFromString(value)}
}

func (p at) boolean(value bool) ast.Expression {
	return &ast.BooleanLiteral{Idx: file.Idx(p), Literal: strconv.FormatBool(value), Value: value}
}

func (p at) undefined() ast.Expression {
	return &ast.UnaryExpression{Idx: file.Idx(p), Operator: token.VOID, Operand: p.boolean(false)}
}

func (p at) isUndefined(value ast.Expression) ast.Expression {
	return &ast.BinaryExpression{Operator: token.STRICT_EQUAL, Left: value, Right: p.undefined()}
}

func (p at) this() ast.Expression { return &ast.ThisExpression{Idx: file.Idx(p)} }

func (p at) call(callee ast.Expression, args ...ast.Expression) *ast.CallExpression {
	return &ast.CallExpression{Callee: callee, ArgumentList: args, LeftParenthesis: file.Idx(p), RightParenthesis: file.Idx(p)}
}

func (p at) intrinsic(name string, args ...ast.Expression) ast.Expression {
	return p.call(p.name(name), args...)
}

// suspend calls an intrinsic that says what to wait for, and yields.
func (p at) suspend(name string, args ...ast.Expression) ast.Expression {
	return &ast.YieldExpression{Yield: file.Idx(p), Argument: p.intrinsic(name, args...)}
}

func (p at) dot(object ast.Expression, property string) ast.Expression {
	return &ast.DotExpression{Left: object, Identifier: *p.name(property)}
}

func (p at) array(items []ast.Expression) ast.Expression {
	return &ast.ArrayLiteral{LeftBracket: file.Idx(p), RightBracket: file.Idx(p), Value: items}
}

func (p at) object(properties ...ast.Property) ast.Expression {
	return &ast.ObjectLiteral{LeftBrace: file.Idx(p), RightBrace: file.Idx(p), Value: properties}
}

func (p at) property(name string, value ast.Expression) ast.Property {
	return &ast.PropertyKeyed{Key: p.text(name), Kind: ast.PropertyKindValue, Value: value}
}

func (p at) block(list ...ast.Statement) *ast.BlockStatement {
	return &ast.BlockStatement{LeftBrace: file.Idx(p), RightBrace: file.Idx(p), List: list}
}

func (p at) returns(value ast.Expression) ast.Statement {
	return &ast.ReturnStatement{Return: file.Idx(p), Argument: value}
}

func (p at) declare(kind token.Token, target ast.BindingTarget, value ast.Expression) ast.Statement {
	return &ast.LexicalDeclaration{Idx: file.Idx(p), Token: kind, List: []*ast.Binding{{Target: target, Initializer: value}}}
}

func (p at) constant(name string, value ast.Expression) ast.Statement {
	return p.declare(token.CONST, p.name(name), value)
}

func (p at) parameters(names ...string) *ast.ParameterList {
	list := &ast.ParameterList{Opening: file.Idx(p), Closing: file.Idx(p)}
	for _, name := range names {
		list.List = append(list.List, &ast.Binding{Target: p.name(name)})
	}
	return list
}

func (p at) arrow(result ast.Expression, parameters ...string) *ast.ArrowFunctionLiteral {
	return &ast.ArrowFunctionLiteral{
		Start: file.Idx(p), End: file.Idx(p), ParameterList: p.parameters(parameters...), Body: &ast.ExpressionBody{Expression: result},
	}
}

// scope evaluates statements and then a result in a scope of their own.
func (p at) scope(result ast.Expression, list ...ast.Statement) ast.Expression {
	arrow := p.arrow(nil)
	arrow.Body = p.block(append(list, p.returns(result))...)
	return p.call(arrow)
}

func assign(target, value ast.Expression) ast.Expression {
	return &ast.AssignExpression{Operator: token.ASSIGN, Left: target, Right: value}
}

func sequence(list ...ast.Expression) ast.Expression { return &ast.SequenceExpression{Sequence: list} }

func do(expression ast.Expression) ast.Statement {
	return &ast.ExpressionStatement{Expression: expression}
}

// is reports whether a node is of a type.
func is[T ast.Node](node ast.Node) bool {
	_, ok := node.(T)
	return ok
}

// directives returns the leading string statements, such as 'use strict'.
func directives(list []ast.Statement) []ast.Statement {
	for i, statement := range list {
		if s, ok := statement.(*ast.ExpressionStatement); !ok || !is[*ast.StringLiteral](s.Expression) {
			return list[:i]
		}
	}
	return list
}

func usesStrict(list []ast.Statement) bool {
	return slices.ContainsFunc(directives(list), func(statement ast.Statement) bool {
		literal := statement.(*ast.ExpressionStatement).Expression.(*ast.StringLiteral).Literal
		return literal == `"use strict"` || literal == `'use strict'`
	})
}

// prepend puts statements first, but behind the directives, which must stay first to count.
func prepend(list []ast.Statement, first ...ast.Statement) []ast.Statement {
	return slices.Insert(slices.Clip(list), len(directives(list)), first...)
}

func (p at) integer(value int64) ast.Expression {
	return &ast.NumberLiteral{Idx: file.Idx(p), Value: value}
}

func (p at) when(test ast.Expression, then ...ast.Statement) ast.Statement {
	return &ast.IfStatement{If: file.Idx(p), Test: test, Consequent: p.block(then...)}
}

func (p at) hasType(value ast.Expression, name string) ast.Expression {
	kind := &ast.UnaryExpression{Idx: value.Idx0(), Operator: token.TYPEOF, Operand: value}
	return &ast.BinaryExpression{Operator: token.STRICT_EQUAL, Left: kind, Right: p.text(name)}
}
