package lower

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"

	"evloop/engine/internal/syntax"
)

// earlyErrors finds the faults that goja lets pass, or that lowering would hide from it.
type earlyErrors struct{ *source }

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

// rejectDuplicates finds what an arrow function or a method may not have, but the generator that holds its body may.
func (c *earlyErrors) rejectDuplicates(parameters *ast.ParameterList) {
	seen := map[string]bool{}
	for _, name := range syntax.BindingNames(parameters.List) {
		if seen[name.Name.String()] {
			c.fail(name.Idx, "Duplicate parameter name not allowed in this context", "")
		}
		seen[name.Name.String()] = true
	}
}

// rejectRedeclared finds a let or the like that has the name of a parameter, once a block has come between them.
func (c *earlyErrors) rejectRedeclared(parameters, lexical []*ast.Identifier) {
	for _, name := range lexical {
		if slices.ContainsFunc(parameters, func(parameter *ast.Identifier) bool { return parameter.Name == name.Name }) {
			c.fail(name.Idx, "Identifier '"+name.Name.String()+"' has already been declared", "")
		}
	}
}
