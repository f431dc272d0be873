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
		if argument := call.ArgumentList[position]; !isFunction(argument) {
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
	if !is[*ast.SuperExpression](*object) && !isFunction(*object) {
		*object = assign(at((*object).Idx0()).name(Target), *object)
	}
}

func notIterable(e ast.Expression, kind string) string {
	if is[*ast.OptionalChain](e) && kind == "iterable" {
		return ""
	}
	if call, ok := e.(*ast.CallExpression); ok {
		return calleeText(call.Callee) + " is not a function or its return value is not " + kind
	}
	return calleeText(e) + " is not " + kind
}
