package lower

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
)

// goja's errors lack what V8's messages show: the source text, and whether a value was null or
// undefined. Guards supply that, and cost little while nothing fails.

// guards adds the checks and the notes by which errors get V8's wording.
type guards struct{ *source }

func (g *guards) addSite(kind SiteKind, position, shownAt file.Idx, text string) {
	if !g.Builtin {
		g.Sites[int(position)-1] = Site{Kind: kind, Text: text, Offset: int(shownAt) - 1}
	}
}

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

func (l *lowerer) spreadArgument(e ast.Expression) ast.Expression {
	if l.Builtin {
		return l.expression(e)
	}
	p, text := at(e.Idx0()), calleeText(e)
	return p.intrinsic(Spreading, l.expression(e), p.text(text))
}

// iterableArgument shows the engine what a built-in is about to iterate. It changes nothing if the name is shadowed.
func (g *guards) iterableArgument(callee ast.Expression, lowered []ast.Expression) {
	if g.Builtin || len(lowered) == 0 || isSpread(lowered[0]) {
		return
	}
	switch expressionText(callee, 2) {
	case "Map", "Set", "WeakMap", "WeakSet", "Array.from", "Object.fromEntries":
		lowered[0] = at(callee.Idx0()).intrinsic(Iterating, lowered[0])
	}
}

// keptArguments has, by the name of a built-in method, the position of the argument that decides how its error reads.
var keptArguments = map[string]int{
	"every": 0, "filter": 0, "find": 0, "findIndex": 0, "findLast": 0, "findLastIndex": 0, "forEach": 0, "map": 0,
	"reduce": 0, "reduceRight": 0, "some": 0, "from": 1, "defineProperty": 0, "defineProperties": 0,
}

// keepArgument leaves one of a call's lowered arguments in Argument, since goja shows a symbol, a string and a number alike.
func (g *guards) keepArgument(call *ast.CallExpression) {
	method, ok := call.Callee.(*ast.DotExpression)
	if !ok || g.Builtin || slices.ContainsFunc(call.ArgumentList, isSpread) {
		return
	}
	position, ok := keptArguments[method.Identifier.Name.String()]
	if !ok {
		return
	}
	site := g.Sites[int(call.LeftParenthesis)-1]
	if site.LacksArgument = position >= len(call.ArgumentList); !site.LacksArgument {
		switch argument := call.ArgumentList[position]; argument.(type) {
		case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.ClassLiteral:
		default:
			call.ArgumentList[position], site.KeepsArgument = assign(at(argument.Idx0()).name(Argument), argument), true
		}
	}
	g.Sites[int(call.LeftParenthesis)-1] = site
}

// guardOperand checks the right side of instanceof, and of in when the left can be read twice.
func (g *guards) guardOperand(p at, e *ast.BinaryExpression) {
	if g.Builtin {
		return
	}
	if isBigInt(e.Left) != isBigInt(e.Right) {
		// goja works out an operation on literals as it compiles, and then throws what looks like the snippet's own error.
		switch e.Left.(type) {
		case *ast.NumberLiteral, *ast.StringLiteral, *ast.BooleanLiteral, *ast.NullLiteral:
			e.Left = assign(at(e.Left.Idx0()).name(Scratch), e.Left)
		}
	}
	switch e.Operator {
	case token.INSTANCEOF:
		e.Right = p.intrinsic(Operand, e.Right)
	case token.IN:
		switch key := e.Left.(type) {
		case *ast.StringLiteral, *ast.NumberLiteral, *ast.Identifier:
			e.Right = p.intrinsic(Operand, e.Right, key)
		}
	}
}

func isBigInt(e ast.Expression) bool {
	number, ok := e.(*ast.NumberLiteral)
	return ok && strings.HasSuffix(number.Literal, "n")
}

// keepTarget leaves the object of a lowered assignment in Target. Only in strict code can the assignment fail.
func (g *guards) keepTarget(target ast.Expression) {
	if g.Builtin || !g.fn.strict {
		return
	}
	var object *ast.Expression
	switch t := target.(type) {
	case *ast.DotExpression:
		object = &t.Left
		g.addSite(AssignmentSite, t.Identifier.Idx, t.Identifier.Idx, t.Identifier.Name.String())
	case *ast.BracketExpression:
		object = &t.Left
		g.addSite(AssignmentSite, t.LeftBracket, t.LeftBracket, keyName(t.Member))
	default:
		return
	}
	switch (*object).(type) {
	case *ast.SuperExpression, *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.ClassLiteral:
	default:
		*object = assign(at((*object).Idx0()).name(Target), *object)
	}
}

// assignedValue lowers what is bound or assigned to target.
func (l *lowerer) assignedValue(target, value ast.Expression, name string) ast.Expression {
	if value == nil {
		return nil
	}
	switch pattern := target.(type) {
	case *ast.ArrayPattern:
		if objectOf(value) != nil {
			return l.iterable(value, "")
		}
		return l.iterable(value, notIterable(value, "iterable"))
	case *ast.ObjectPattern:
		if !l.Builtin && !neverNullish(value) {
			source := func() ast.Expression {
				if pattern.Rest != nil {
					return l.weigher.listed(l.expression(value))
				}
				return l.expression(value)
			}
			if l.guards.failsAsRead(pattern) {
				return orElse(source(), Nullish)
			}
			p, text := at(pattern.LeftBrace), calleeText(value)
			return orElse(source(), Destructure, p.text(firstProperty(pattern)), p.text(text))
		}
	}
	l.clock.watchClock(targetName(target), func() { value = l.named(value, name) })
	return value
}

// failsAsRead reports whether V8 words a pattern's failure as that of reading its first property, as it does
// when that has a default.
func (g *guards) failsAsRead(pattern *ast.ObjectPattern) (hasDefault bool) {
	if g.ES2018 || firstProperty(pattern) == "" {
		return false
	}
	switch p := pattern.Properties[0].(type) {
	case *ast.PropertyShort:
		hasDefault = p.Initializer != nil
	case *ast.PropertyKeyed:
		_, hasDefault = p.Value.(*ast.AssignExpression)
	}
	return hasDefault
}

// guardNested gives a pattern within another a default that throws V8's error for a missing value.
func (g *guards) guardNested(target ast.Expression) ast.Expression {
	switch pattern := target.(type) {
	case *ast.ObjectPattern:
		if p := at(pattern.LeftBrace); !g.Builtin && firstProperty(pattern) != "" {
			return assign(pattern, p.dot(p.intrinsic(Nullish, p.undefined()), firstProperty(pattern)))
		}
	case *ast.ArrayPattern:
		if p := at(pattern.LeftBracket); !g.Builtin {
			return assign(pattern, p.intrinsic(Iterating, p.undefined(), p.text("")))
		}
	}
	return target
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
	if _, isChain := e.(*ast.OptionalChain); isChain && kind == "iterable" {
		return ""
	}
	if call, ok := e.(*ast.CallExpression); ok {
		return calleeText(call.Callee) + " is not a function or its return value is not " + kind
	}
	return calleeText(e) + " is not " + kind
}
