package lower

import (
	"github.com/dop251/goja/ast"
)

// nodeEnv gives process.env.NODE_ENV the value that a bundler would, unless the code has a process of its own.
// It reports whether e is that property, which then needs no more lowering.
func nodeEnv(e *ast.DotExpression, value string) bool {
	env, ok := e.Left.(*ast.DotExpression)
	if value == "" || e.Identifier.Name != "NODE_ENV" || !ok || env.Identifier.Name != "env" {
		return false
	}
	process, ok := env.Left.(*ast.Identifier)
	if !ok || process.Name != "process" {
		return false
	}
	p := at(process.Idx)
	standIn := p.object(p.property("env", p.object(p.property("NODE_ENV", p.text(value)))))
	env.Left = &ast.ConditionalExpression{Test: p.hasType(p.name("process"), "undefined"), Consequent: standIn, Alternate: process}
	return true
}
