package lower

import (
	"maps"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// clockUse finds the loops that run until the clock says stop. The engine may let their iterations
// take longer, so that waiting five seconds needs no hundred million of them. A loop that this
// misses is still right, only slow.
type clockUse struct {
	// mentions counts the names met so far that read the clock or hold a reading.
	mentions int
	// tests counts the conditions that the clock alone decides.
	tests     int
	fromClock map[string]bool
}

func (c *clockUse) noteName(name string) {
	if name == "Date" || name == "performance" || name == "hrtime" || c.fromClock[name] {
		c.mentions++
	}
}

func (c *clockUse) noteProperty(name string) {
	if name == "now" || name == "hrtime" || name == "uptime" {
		c.mentions++
	}
}

// watch remembers a variable or function whose definition, walked by lower, involves the clock.
func (c *clockUse) watch(name string, lower func()) {
	before := c.mentions
	lower()
	if name != "" && c.mentions > before {
		c.fromClock[name] = true
	}
}

// longestClockFunction is the size of a function that may do no more than ask the time. In a large program, nearly every
// function calls some other that mentions the clock.
const longestClockFunction = 400

// inFunction keeps a function's own variables apart from those of the same names outside, while lower walks it.
func (c *clockUse) inFunction(parameters *ast.ParameterList, body *ast.BlockStatement, variables []*ast.VariableDeclaration, lower func()) {
	outside, before := map[string]bool{}, c.mentions
	declare := func(bindings []*ast.Binding) {
		for _, binding := range bindings {
			if name := targetName(binding.Target); name != "" {
				outside[name] = outside[name] || c.fromClock[name]
				delete(c.fromClock, name)
			}
		}
	}
	declare(parameters.List)
	for _, declaration := range variables {
		declare(declaration.List)
	}
	for _, statement := range body.List {
		if declaration, ok := statement.(*ast.LexicalDeclaration); ok {
			declare(declaration.List)
		}
	}
	lower()
	maps.Copy(c.fromClock, outside)
	if body.RightBrace-body.LeftBrace > longestClockFunction {
		c.mentions = before
	}
}

// mayWait reports whether a condition has a form by which time alone can end a loop.
func mayWait(test ast.Expression) bool {
	binary, ok := test.(*ast.BinaryExpression)
	return !ok || binary.Operator != token.LOGICAL_AND && binary.Operator != token.LOGICAL_OR && !is[*ast.NullLiteral](binary.Left) && !is[*ast.NullLiteral](binary.Right)
}

// onlyPolls reports whether a loop calls Atomics, and can change nothing but shared memory unless it runs a getter or
// another function of the snippet's. Once an iteration leaves that memory as it was, every later one would do the same.
func onlyPolls(parts ...ast.Node) bool {
	callsAtomics, isPure := false, true
	visit(parts, func(node ast.Node) {
		switch n := node.(type) {
		case *ast.CallExpression:
			callsAtomics, isPure = true, isPure && isAtomicPoll(n.Callee)
		case *ast.UnaryExpression:
			isPure = isPure && n.Operator != token.INCREMENT && n.Operator != token.DECREMENT && n.Operator != token.DELETE
		case *ast.BlockStatement, *ast.EmptyStatement, *ast.ExpressionStatement, *ast.IfStatement, *ast.BranchStatement, *ast.ReturnStatement,
			*ast.LexicalDeclaration, *ast.Binding, *ast.BinaryExpression, *ast.ConditionalExpression, *ast.DotExpression, *ast.BracketExpression,
			*ast.PrivateDotExpression, *ast.Identifier, *ast.ThisExpression, *ast.NumberLiteral, *ast.BooleanLiteral, *ast.StringLiteral:
		default:
			isPure = false
		}
	})
	return callsAtomics && isPure
}

func isAtomicPoll(callee ast.Expression) bool {
	dot, ok := callee.(*ast.DotExpression)
	if !ok {
		return false
	}
	owner, ok := dot.Left.(*ast.Identifier)
	return ok && owner.Name == "Atomics" && slices.Contains([]unistring.String{"load", "compareExchange", "exchange"}, dot.Identifier.Name)
}
