package lower

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// powerAssignment spells out **=, since goja's own power has other digits. The parts of a property are evaluated once,
// and outside any function, since they may yield:
//
//	((o, k) => ((old) => (y) => o[k] = old ** y)(o[k]))(object, key)(exponent)
func (l *lowerer) powerAssignment(e *ast.AssignExpression) ast.Expression {
	p := at(e.Left.Idx0())
	if variable, ok := e.Left.(*ast.Identifier); ok {
		return l.expression(assign(variable, &ast.BinaryExpression{Operator: token.EXPONENT, Left: new(*variable), Right: e.Right}))
	}
	object, key := objectOf(e.Left), p.undefined()
	holder := ast.Expression(p.name("%object"))
	if _, isSuper := object.(*ast.SuperExpression); isSuper {
		holder, object = object, p.undefined()
	}
	var property func() ast.Expression
	switch target := e.Left.(type) {
	case *ast.DotExpression:
		property = func() ast.Expression { return &ast.DotExpression{Left: holder, Identifier: target.Identifier} }
	case *ast.PrivateDotExpression:
		property = func() ast.Expression { return &ast.PrivateDotExpression{Left: holder, Identifier: target.Identifier} }
	case *ast.BracketExpression:
		key = target.Member
		property = func() ast.Expression {
			return &ast.BracketExpression{Left: holder, Member: p.name("%key"), LeftBracket: target.LeftBracket, RightBracket: target.RightBracket}
		}
	}
	store := l.expression(assign(property(), &ast.BinaryExpression{Operator: token.EXPONENT, Left: p.name("%old"), Right: p.name("%value")}))
	read := p.arrow(p.call(p.arrow(p.arrow(store, "%value"), "%old"), l.expression(property())), "%object", "%key")
	return p.call(p.call(read, l.expression(object), l.expression(key)), l.expression(e.Right))
}
