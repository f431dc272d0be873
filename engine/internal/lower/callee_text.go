package lower

import (
	"strings"

	"github.com/dop251/goja/ast"
)

const (
	intermediate = "(intermediate value)"
	// maxTextDepth keeps a chain of thousands of calls from costing quadratic time.
	maxTextDepth = 64
)

// calleeText prints an expression as V8 does in "... is not a function".
func calleeText(e ast.Expression) string { return expressionText(e, maxTextDepth) }

func expressionText(expression ast.Expression, depth int) string {
	if depth == 0 {
		return intermediate
	}
	text := func(e ast.Expression) string { return expressionText(e, depth-1) }
	join := func(list []ast.Expression, separator string) string {
		parts := make([]string, len(list))
		for i, e := range list {
			if e != nil {
				parts[i] = text(e)
			}
		}
		return strings.Join(parts, separator)
	}
	switch e := expression.(type) {
	case *ast.Identifier:
		return e.Name.String()
	case *ast.ThisExpression:
		return "this"
	case *ast.NullLiteral:
		return "null"
	case *ast.BooleanLiteral:
		return e.Literal
	case *ast.NumberLiteral:
		return e.Literal
	case *ast.RegExpLiteral:
		return e.Literal
	case *ast.StringLiteral:
		return `"` + e.Value.String() + `"`
	case *ast.TemplateLiteral:
		if e.Tag == nil && len(e.Expressions) == 0 {
			return `"` + e.Elements[0].Parsed.String() + `"`
		}
	case *ast.ArrayLiteral:
		return "[" + join(e.Value, ",") + "]"
	case *ast.ObjectLiteral:
		return "{" + strings.Repeat(intermediate, len(e.Value)) + "}"
	case *ast.SequenceExpression:
		return "(" + join(e.Sequence, " , ") + ")"
	case *ast.BinaryExpression:
		return "(" + text(e.Left) + " " + e.Operator.String() + " " + text(e.Right) + ")"
	case *ast.OptionalChain:
		return text(e.Expression)
	case *ast.Optional:
		return text(e.Expression) + "?"
	case *ast.DotExpression:
		return text(e.Left) + "." + e.Identifier.Name.String()
	case *ast.PrivateDotExpression:
		return text(e.Left) + ".#" + e.Identifier.Name.String()
	case *ast.BracketExpression:
		if key, ok := e.Member.(*ast.StringLiteral); ok {
			return text(e.Left) + "." + key.Value.String()
		}
		return text(e.Left) + "[" + text(e.Member) + "]"
	case *ast.CallExpression:
		return strings.TrimSuffix(text(e.Callee), "?") + "(...)"
	}
	return intermediate
}
