package lower

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"evloop/engine/internal/fastloop"
)

// A loop or function that may be only arithmetic starts with a hook, which is in the scope of its variables:
//
//	if (%loop(id)) {
//		try { %offer(%plain("n", false) ? n : undefined, %plain("sum", true) ? sum = sum : undefined) } catch {}
//		if (%fast()) { if (%result(1) !== undefined) sum = %result(1) }
//	}
//
// Reading throws for a variable that does not exist yet, and "sum = sum" for a constant. Then goja goes on alone.

// fastLoop must see the loop before it is lowered. It returns nil for a loop that gets no hook.
func (l *lowerer) fastLoop(p at, labels []string, test, update ast.Expression, body ast.Statement) *fastloop.Unit {
	if l.Builtin || l.withDepth > 0 || l.usings.areIn(body) {
		return nil
	}
	unit := fastloop.Loop(labels, test, update, body, int(p))
	// Through a cycle of imports, the loop could read an exported variable by another name.
	if unit == nil || slices.ContainsFunc(unit.Outer, func(v fastloop.Variable) bool { return v.Written && l.exported[v.Name] }) {
		return nil
	}
	l.Units[unit.ID] = unit
	return unit
}

// fastFunction is fastLoop for a function that is neither async nor a generator.
func (l *lowerer) fastFunction(source string, parameters *ast.ParameterList, body *ast.BlockStatement, variables []*ast.VariableDeclaration) *fastloop.Unit {
	if l.Builtin || l.usings.areIn(body) {
		return nil
	}
	if l.withDepth > 0 {
		// The same text elsewhere must not promise that this function has a hook.
		l.Functions[source] = nil
		return nil
	}
	unit := fastloop.Function(source, parameters, body, variables)
	if unit != nil {
		l.Units[unit.ID] = unit
		if _, known := l.Functions[source]; !known {
			l.Functions[source] = unit
		}
	}
	return unit
}

// hook calls an intrinsic that meters code, and lets it start the fast path if there is a unit.
func (p at) hook(unit *fastloop.Unit, intrinsic string, args ...ast.Expression) ast.Statement {
	if unit == nil {
		return do(p.intrinsic(intrinsic, args...))
	}
	var offered []ast.Expression
	var results []ast.Statement
	for _, name := range unit.Parameters {
		offered = append(offered, p.name(name))
	}
	for i, variable := range unit.Outer {
		var read ast.Expression = p.name(variable.Name)
		if variable.Written {
			read = assign(p.name(variable.Name), read)
			isSet := &ast.BinaryExpression{Operator: token.STRICT_NOT_EQUAL, Left: p.result(i), Right: p.undefined()}
			results = append(results, p.when(isSet, do(assign(p.name(variable.Name), p.result(i)))))
		}
		isPlain := p.intrinsic(Plain, p.text(variable.Name), p.boolean(variable.Written))
		offered = append(offered, &ast.ConditionalExpression{Test: isPlain, Consequent: read, Alternate: p.undefined()})
	}
	if unit.Source != "" {
		results = append(results, p.returns(p.result(0)))
	}
	offer := &ast.TryStatement{
		Try: file.Idx(p), Body: p.block(do(p.intrinsic(Offer, offered...))), Catch: &ast.CatchStatement{Catch: file.Idx(p), Body: p.block()},
	}
	return p.when(p.intrinsic(intrinsic, append(args, p.integer(unit.ID))...), offer, p.when(p.intrinsic(Fast), results...))
}

func (p at) result(index int) ast.Expression { return p.intrinsic(FastResult, p.integer(int64(index))) }
