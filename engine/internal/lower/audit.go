package lower

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// With Options.Audited, code tells the engine what it looks at: the operands of its comparisons, what its conditions
// test, and its computed keys. Its arithmetic goes through the engine too, so that a made-up number keeps its tag.

// auditor makes code report its looks.
type auditor struct {
	*source
	// unusedCall is the call that is the whole of the current statement, so that nothing reads its result.
	unusedCall *ast.CallExpression
}

// audited takes an expression as it was and as it has been lowered, with its parts changed in place.
func (a *auditor) audited(original, lowered ast.Expression) ast.Expression {
	if !a.Audited || original != lowered {
		return lowered
	}
	switch e := lowered.(type) {
	case *ast.BinaryExpression:
		return a.auditedBinary(e)
	case *ast.CallExpression:
		return a.auditedCall(e)
	case *ast.ConditionalExpression:
		e.Test = a.tested(e.Test)
	case *ast.BracketExpression:
		if keyName(e.Member) == "" {
			e.Member = a.lookedAt(e.Member)
		}
	case *ast.UnaryExpression:
		switch p := at(e.Idx); e.Operator {
		case token.NOT:
			e.Operand = a.tested(e.Operand)
		case token.PLUS:
			return p.operate(token.MULTIPLY, e.Operand, p.integer(1), &ast.UnaryExpression{Idx: e.Idx, Operator: token.PLUS, Operand: p.intrinsic(Left)})
		default:
		}
	case *ast.AssignExpression:
		if variable, ok := e.Left.(*ast.Identifier); ok && isArithmetic(e.Operator) {
			return assign(variable, a.auditedBinary(&ast.BinaryExpression{Operator: e.Operator, Left: new(*variable), Right: e.Right}))
		}
	}
	return lowered
}

func (a *auditor) auditedBinary(e *ast.BinaryExpression) ast.Expression {
	switch p := at(e.Right.Idx0()); {
	case e.Operator == token.LOGICAL_AND || e.Operator == token.LOGICAL_OR:
		e.Left = a.tested(e.Left)
	case e.Operator == token.IN:
		if !is[*ast.PrivateIdentifier](e.Left) {
			e.Left = a.lookedAt(e.Left)
		}
	case isArithmetic(e.Operator) || isComparison(e.Operator):
		otherwise := *e
		otherwise.Left, otherwise.Right = at(e.Left.Idx0()).intrinsic(Left), p.intrinsic(Right)
		return p.operate(e.Operator, e.Left, e.Right, &otherwise)
	case e.Operator != token.COALESCE && e.Operator != token.INSTANCEOF:
		return p.derived(&ast.BinaryExpression{Operator: e.Operator, Left: p.intrinsic(Input, e.Left), Right: p.intrinsic(Input, e.Right)})
	}
	return e
}

// auditedCall leaves out a call whose result does not tell of its arguments' values.
func (a *auditor) auditedCall(e *ast.CallExpression) ast.Expression {
	site, p := a.Sites[int(e.LeftParenthesis)-1], at(e.LeftParenthesis)
	if site.Kind != CallSite || site.Eval.Direct || inOptionalChain(e) || e == a.unusedCall {
		return e
	}
	if method, ok := e.Callee.(*ast.DotExpression); ok {
		if is[*ast.SuperExpression](method.Left) || ignoresValues(method.Identifier.Name.String()) {
			return e
		}
		method.Left = at(method.Left.Idx0()).intrinsic(Input, method.Left)
	} else if ignoresValues(site.Text) {
		return e
	}
	for i, argument := range e.ArgumentList {
		if spread, isSpread := argument.(*ast.SpreadElement); isSpread {
			spread.Expression = at(spread.Idx0()).intrinsic(Passed, spread.Expression)
		} else {
			e.ArgumentList[i] = at(argument.Idx0()).intrinsic(Passed, argument)
		}
	}
	return p.derived(e)
}

// ignoresValues names the built-ins whose result is a count, an id or a type. Another name only makes a doubt likelier.
func ignoresValues(name string) bool {
	switch name {
	case "push", "unshift", "write", "send", "emit", "kill", "setTimeout", "setInterval", "getTimezoneOffset",
		"isArray", "isBuffer", "isFinite", "isInteger", "isNaN", "isSafeInteger", "includes", "test", "is", "has", "delete":
		return true
	}
	return false
}

func (p at) derived(result ast.Expression) ast.Expression {
	return at(result.Idx0()).intrinsic(Derived, p.intrinsic(Inputs), result)
}

// operate is "%operate(operator, left, right, position) ?? otherwise".
func (p at) operate(operator token.Token, left, right, otherwise ast.Expression) ast.Expression {
	call := p.intrinsic(Operate, p.integer(int64(operator)), left, right, p.integer(int64(p)))
	return &ast.BinaryExpression{Operator: token.COALESCE, Left: call, Right: otherwise}
}

// tested is for a value of which only the truth is used.
func (a *auditor) tested(value ast.Expression) ast.Expression {
	if !a.Audited || value == nil {
		return value
	}
	return at(value.Idx0()).intrinsic(Test, value, at(value.Idx0()).integer(int64(value.Idx0())))
}

func (a *auditor) lookedAt(value ast.Expression) ast.Expression {
	if !a.Audited || value == nil {
		return value
	}
	return at(value.Idx0()).intrinsic(Look, value)
}

func isArithmetic(operator token.Token) bool {
	return operator == token.PLUS || operator == token.MINUS || operator == token.MULTIPLY || operator == token.SLASH
}

func isComparison(operator token.Token) bool {
	switch operator {
	case token.LESS, token.LESS_OR_EQUAL, token.GREATER, token.GREATER_OR_EQUAL,
		token.EQUAL, token.NOT_EQUAL, token.STRICT_EQUAL, token.STRICT_NOT_EQUAL:
		return true
	default:
		return false
	}
}
