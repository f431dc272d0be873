package lower

import (
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"

	"evloop/engine/internal/syntax"
)

// This file finds the early errors that goja lets pass, or that lowering would hide from it.

// earlyErrors finds the faults that goja's parser lets pass, and keeps the first.
type earlyErrors struct {
	*source
	problem error
}

func (c *earlyErrors) fail(position file.Idx, message, hint string) {
	if c.problem == nil {
		e := c.tree.File.ErrorAt(int(position)-1, message)
		e.Hint = hint
		c.problem = e
	}
}

// unsupported reports valid syntax that goja lacks.
func (c *earlyErrors) unsupported(position file.Idx) {
	if c.problem == nil {
		e := c.tree.File.ErrorAt(int(position)-1, "Unsupported syntax")
		e.Unsupported = true
		c.problem = e
	}
}

// since2019 rejects a feature on a host that is too old for it.
func (c *earlyErrors) since2019(position file.Idx, feature string) {
	if c.ES2018 && !c.Builtin {
		c.fail(position, "Unexpected token", "this host is too old for "+feature)
	}
}

// loopBody lowers the body of a loop, which may not be a function declaration, even behind labels.
func (l *lowerer) loopBody(body ast.Statement) ast.Statement {
	inner := body
	for labelled, ok := inner.(*ast.LabelledStatement); ok; labelled, ok = inner.(*ast.LabelledStatement) {
		inner = labelled.Statement
	}
	if _, ok := inner.(*ast.FunctionDeclaration); ok {
		l.errors.fail(inner.Idx0(), "A function cannot be declared as the body of a loop", "put braces around it")
	}
	return l.statement(body)
}

// checkBlockFunctions finds a name that two functions of a block have, of which one is async.
func (c *earlyErrors) checkBlockFunctions(list []ast.Statement) {
	isAsync := map[unistring.String]bool{}
	for _, statement := range list {
		if declaration, ok := statement.(*ast.FunctionDeclaration); ok {
			f := declaration.Function
			if wasAsync, isTaken := isAsync[f.Name.Name]; isTaken && (wasAsync || f.Async) {
				c.fail(f.Name.Idx, "Identifier '"+f.Name.Name.String()+"' has already been declared", "")
			}
			isAsync[f.Name.Name] = f.Async
		}
	}
}

func (c *earlyErrors) checkImportCall(call *ast.CallExpression) {
	if count := len(call.ArgumentList); count < 1 || count > 2 || isSpread(call.ArgumentList[0]) || isSpread(call.ArgumentList[count-1]) {
		c.fail(call.LeftParenthesis, "import() takes a specifier, and perhaps options", "")
	}
}

func (c *earlyErrors) checkImportMeta(e *ast.DotExpression) {
	if c.tree.File.IdentifierAt(int(e.Identifier.Idx)-1) != "meta" {
		c.fail(e.Idx0(), "'import.meta' must not contain escaped characters", "")
	}
}

// checkCallTarget is for a call that is assigned to.
func (c *earlyErrors) checkCallTarget(call *ast.CallExpression) {
	if c.RejectsStrictCallTargets && c.fn.strict {
		c.fail(call.Idx0(), "Strict code cannot assign to a call", "")
	}
}

func (c *earlyErrors) checkRestIsLast(pattern *ast.ObjectPattern) {
	if pattern.Rest != nil && strings.HasPrefix(strings.TrimSpace(c.tree.File.From(int(pattern.Rest.Idx1())-1)), ",") {
		c.fail(pattern.Rest.Idx0(), "Rest element must be last element", "")
	}
}

func (c *earlyErrors) checkPattern(e *ast.RegExpLiteral) {
	// The flag v has another grammar, and is refused.
	if !c.Builtin && !strings.Contains(e.Flags, "v") && !syntax.IsValidPattern(e.Pattern, e.Flags) {
		c.fail(e.Idx, "Invalid regular expression: "+e.Literal, "")
	}
}
