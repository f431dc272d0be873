package lower

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// goja's errors lack what V8's messages show: the source text, and whether a value was null or
// undefined. Guards supply that, and cost little while nothing fails.

const spreadArgumentMessage = "Spread syntax requires ...iterable[Symbol.iterator] to be a function"

// base lowers the object of a property access.
func (l *lowerer) base(object ast.Expression) ast.Expression {
	if l.Builtin || neverNullish(object) || inOptionalChain(object) {
		return l.expression(object)
	}
	return orElse(l.expression(object), Nullish)
}

// orElse is "value ?? fallback(value, extra...)", with value evaluated once.
func orElse(value ast.Expression, fallback string, extra ...ast.Expression) ast.Expression {
	p := at(value.Idx0())
	var again ast.Expression
	switch v := value.(type) {
	case *ast.Identifier:
		again = p.name(v.Name.String())
	case *ast.ThisExpression:
		again = p.this()
	default:
		value, again = assign(p.name(Scratch), value), p.name(Scratch)
	}
	return &ast.BinaryExpression{Operator: token.COALESCE, Left: value, Right: p.intrinsic(fallback, append([]ast.Expression{again}, extra...)...)}
}

// neverNullish also keeps anonymous functions and classes from being named after the scratch variable.
func neverNullish(e ast.Expression) bool {
	switch e.(type) {
	case *ast.SuperExpression, *ast.StringLiteral, *ast.NumberLiteral, *ast.ArrayLiteral, *ast.ObjectLiteral,
		*ast.RegExpLiteral, *ast.NewExpression, *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.ClassLiteral:
		return true
	}
	return false
}

// inOptionalChain reports whether a ?. further left can skip this access, which a guard would undo.
func inOptionalChain(e ast.Expression) bool {
	for e != nil {
		switch link := e.(type) {
		case *ast.Optional:
			return true
		case *ast.CallExpression:
			e = link.Callee
		default:
			e = objectOf(e)
		}
	}
	return false
}

func (l *lowerer) iterable(e ast.Expression, message string) ast.Expression {
	if _, literal := e.(*ast.ArrayLiteral); literal || l.Builtin {
		return l.expression(e)
	}
	p := at(e.Idx0())
	return p.intrinsic(Iterating, l.expression(e), p.text(message))
}

// assignedValue lowers what is bound or assigned to target.
func (l *lowerer) assignedValue(target, value ast.Expression, name string) ast.Expression {
	if value == nil {
		return nil
	}
	switch pattern := target.(type) {
	case *ast.ArrayPattern:
		return l.iterable(value, notIterable(value, "iterable"))
	case *ast.ObjectPattern:
		if !l.Builtin && !neverNullish(value) {
			p, text := at(pattern.LeftBrace), calleeText(value)
			return orElse(l.expression(value), Destructure, p.text(firstProperty(pattern)), p.text(text))
		}
	}
	l.watchClock(targetName(target), func() { value = l.named(value, name) })
	return value
}

func firstProperty(pattern *ast.ObjectPattern) string {
	if len(pattern.Properties) > 0 {
		switch p := pattern.Properties[0].(type) {
		case *ast.PropertyShort:
			return p.Name.Name.String()
		case *ast.PropertyKeyed:
			return keyName(p.Key)
		}
	}
	return ""
}

func notIterable(e ast.Expression, kind string) string {
	if call, ok := e.(*ast.CallExpression); ok {
		return calleeText(call.Callee) + " is not a function or its return value is not " + kind
	}
	return calleeText(e) + " is not " + kind
}
