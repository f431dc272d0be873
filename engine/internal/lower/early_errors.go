package lower

import (
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"

	"evloop/engine/internal/syntax"
)

// This file finds the early errors that goja lets pass, or that lowering would hide from it.

// loopBody lowers the body of a loop, which may not be a function declaration, even behind labels.
func (l *lowerer) loopBody(body ast.Statement) ast.Statement {
	inner := body
	for labelled, ok := inner.(*ast.LabelledStatement); ok; labelled, ok = inner.(*ast.LabelledStatement) {
		inner = labelled.Statement
	}
	if _, ok := inner.(*ast.FunctionDeclaration); ok {
		l.fail(inner.Idx0(), "A function cannot be declared as the body of a loop", "put braces around it")
	}
	return l.statement(body)
}

// checkBlockFunctions finds a name that two functions of a block have, of which one is async.
func (l *lowerer) checkBlockFunctions(list []ast.Statement) {
	isAsync := map[unistring.String]bool{}
	for _, statement := range list {
		if declaration, ok := statement.(*ast.FunctionDeclaration); ok {
			f := declaration.Function
			if wasAsync, isTaken := isAsync[f.Name.Name]; isTaken && (wasAsync || f.Async) {
				l.fail(f.Name.Idx, "Identifier '"+f.Name.Name.String()+"' has already been declared", "")
			}
			isAsync[f.Name.Name] = f.Async
		}
	}
}

func (l *lowerer) checkImportCall(call *ast.CallExpression) {
	if count := len(call.ArgumentList); count < 1 || count > 2 || isSpread(call.ArgumentList[0]) || isSpread(call.ArgumentList[count-1]) {
		l.fail(call.LeftParenthesis, "import() takes a specifier, and perhaps options", "")
	}
}

func (l *lowerer) checkImportMeta(e *ast.DotExpression) {
	if l.tree.File.IdentifierAt(int(e.Identifier.Idx)-1) != "meta" {
		l.fail(e.Idx0(), "'import.meta' must not contain escaped characters", "")
	}
}

// checkCallTarget is for a call that is assigned to.
func (l *lowerer) checkCallTarget(call *ast.CallExpression) {
	if l.RejectsStrictCallTargets && l.fn.strict {
		l.fail(call.Idx0(), "Strict code cannot assign to a call", "")
	}
}

func (l *lowerer) checkRestIsLast(pattern *ast.ObjectPattern) {
	if pattern.Rest != nil && strings.HasPrefix(strings.TrimSpace(l.tree.File.From(int(pattern.Rest.Idx1())-1)), ",") {
		l.fail(pattern.Rest.Idx0(), "Rest element must be last element", "")
	}
}

func (l *lowerer) checkPattern(e *ast.RegExpLiteral) {
	// The flag v has another grammar, and is refused.
	if !l.Builtin && !strings.Contains(e.Flags, "v") && !syntax.IsValidPattern(e.Pattern, e.Flags) {
		l.fail(e.Idx, "Invalid regular expression: "+e.Literal, "")
	}
}
