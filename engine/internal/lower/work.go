package lower

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"evloop/engine/internal/fastloop"
	"evloop/engine/internal/work"
)

// Code that makes strings, objects or BigInts is charged as it does so. The rest of a body only widens the range of
// its iteration or call, by a weight that is known here.

// weigher makes code charge for its work.
type weigher struct {
	*source
	// weight is that of the body that is being lowered, so far.
	weight int64
}

// weigh lowers a body, and returns the nanoseconds that its own operations may take.
func (w *weigher) weigh(p at, lower func()) ast.Expression {
	outer := w.weight
	w.weight = 0
	lower()
	own := w.weight
	w.weight = outer
	return p.integer(own)
}

// metered takes an expression as it was and as it has been lowered.
func (w *weigher) metered(original, lowered ast.Expression) ast.Expression {
	if w.Builtin {
		return lowered
	}
	switch e := original.(type) {
	case *ast.ArrayLiteral, *ast.ObjectLiteral, *ast.NewExpression:
		return at(e.Idx0()).intrinsic(Built, lowered)
	case *ast.TemplateLiteral:
		if e.Tag == nil && len(e.Expressions) > 0 {
			return at(e.Idx0()).intrinsic(Built, lowered)
		}
	case *ast.BinaryExpression:
		if w.weighOperator(e.Operator, e.Left, e.Right) {
			return w.builtUnlessNumber(lowered)
		}
	case *ast.AssignExpression:
		if store, ok := e.Left.(*ast.BracketExpression); ok && keyName(store.Member) == "" && !isFunction(store.Member) {
			store.Member = w.builtUnlessNumber(store.Member)
		}
		if !w.weighOperator(e.Operator, e.Left, e.Right) {
			break
		}
		if variable, ok := e.Left.(*ast.Identifier); ok && w.withDepth == 0 {
			return sequence(lowered, w.builtUnlessNumber(new(*variable)))
		}
		return w.builtUnlessNumber(lowered)
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		w.weight += work.Closure
	case *ast.DotExpression:
		w.weight += work.Operation
		if isTranscendental(e.Identifier.Name.String()) {
			w.weight += work.Transcendental
		}
	case *ast.UnaryExpression, *ast.BracketExpression, *ast.PrivateDotExpression, *ast.CallExpression:
		w.weight += work.Operation
	}
	return lowered
}

// weighOperator reports whether the result may be a string or a BigInt that takes time to make.
func (w *weigher) weighOperator(operator token.Token, left, right ast.Expression) (mayBuild bool) {
	if w.weight += work.Operation; operator == token.EXPONENT {
		w.weight += work.Transcendental
	}
	isNumber := func(e ast.Expression) bool { return is[*ast.NumberLiteral](e) && !isBigInt(e) }
	return (operator == token.EXPONENT || operator == token.MULTIPLY || operator == token.SLASH || operator == token.PLUS) && !isNumber(left) && !isNumber(right)
}

// builtUnlessNumber spares arithmetic a call, and so charges it as the fast path does.
func (w *weigher) builtUnlessNumber(value ast.Expression) ast.Expression {
	p, value, name := w.readTwice(value)
	return &ast.ConditionalExpression{Test: p.hasType(value, "number"), Consequent: p.name(name), Alternate: p.intrinsic(Built, p.name(name))}
}

// meterComparison charges for comparing long strings. A literal is short, or no string.
func (w *weigher) meterComparison(e *ast.BinaryExpression) {
	isShort := func(operand ast.Expression) bool {
		switch operand.(type) {
		case *ast.StringLiteral, *ast.NumberLiteral, *ast.NullLiteral, *ast.BooleanLiteral, *ast.UnaryExpression:
			return true
		}
		return isFunction(operand) || targetName(operand) == "undefined"
	}
	if w.Builtin || !isComparison(e.Operator) || isShort(e.Left) || isShort(e.Right) {
		return
	}
	p, value, name := w.readTwice(e.Left)
	isLong := &ast.BinaryExpression{Operator: token.GREATER, Left: p.dot(p.name(name), "length"), Right: p.integer(work.LongString)}
	e.Left = &ast.ConditionalExpression{
		Test:       &ast.BinaryExpression{Operator: token.LOGICAL_AND, Left: p.hasType(value, "string"), Right: isLong},
		Consequent: p.intrinsic(Compared, p.name(name)), Alternate: p.name(name),
	}
}

// readTwice returns the first use of a value, and the variable that holds it from then on.
func (w *weigher) readTwice(value ast.Expression) (p at, first ast.Expression, variable string) {
	if p, variable = at(value.Idx0()), targetName(value); variable == "" || w.withDepth > 0 {
		return p, assign(p.name(Scratch), value), Scratch
	}
	return p, value, variable
}

// listed is for a value of which a spread or a for...in takes every part.
func (w *weigher) listed(value ast.Expression) ast.Expression {
	if w.Builtin {
		return value
	}
	return at(value.Idx0()).intrinsic(Listed, value)
}

func isFunction(e ast.Expression) bool {
	switch e.(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.ClassLiteral:
		return true
	}
	return false
}

// isTranscendental goes by the name alone: a wrong guess only widens a range.
func isTranscendental(name string) bool {
	switch name {
	case "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "cos", "cosh", "exp", "expm1", "hypot",
		"log", "log10", "log1p", "log2", "pow", "random", "sin", "sinh", "tan", "tanh":
		return true
	}
	return false
}

// counted makes a loop's body report each iteration to an intrinsic.
func (w *weigher) counted(p at, body ast.Statement, unit *fastloop.Unit, intrinsic string, args ...ast.Expression) ast.Statement {
	if w.Builtin {
		return body
	}
	return p.block(p.hook(unit, intrinsic, args...), body)
}
