package lower

import (
	"strconv"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
)

// The generator that holds an async body has its own this, arguments and new.target, and no super.
// It reaches those of its wrapper through arrow functions that the wrapper defines.
type thunks struct {
	// arrow is set when the wrapper is an arrow function. Any other passes this and arguments itself.
	arrow  bool
	suffix string
	used   [thunkKinds]bool
	// superAt is where the body last read a property of super, or 0.
	superAt file.Idx
}

type thunkKind int

const (
	thisThunk thunkKind = iota
	argumentsThunk
	newTargetThunk
	superPropertyThunk
	superCallThunk
	thunkKinds
)

func (a *asyncLowerer) newThunks(arrow bool) *thunks {
	return &thunks{arrow: arrow, suffix: a.newName("of")}
}

func (t *thunks) name(kind thunkKind) string { return "%thunk" + strconv.Itoa(int(kind)) + t.suffix }

func (t *thunks) call(p at, kind thunkKind, args ...ast.Expression) ast.Expression {
	t.used[kind] = true
	return p.intrinsic(t.name(kind), args...)
}

// lexical lowers this, arguments or new.target.
func (a *asyncLowerer) lexical(e ast.Expression, kind thunkKind) ast.Expression {
	if t := a.fn.thunks; t != nil && t.arrow {
		return t.call(at(e.Idx0()), kind)
	}
	if a.fn.inherits {
		return a.walk.eval.inherited(e, kind)
	}
	return e
}

// superProperty lowers super[key] inside an async body to something that can be read and assigned.
func (a *asyncLowerer) superProperty(position file.Idx, key ast.Expression) ast.Expression {
	p := at(position)
	a.fn.thunks.superAt = position
	return p.dot(a.fn.thunks.call(p, superPropertyThunk, key), "value")
}

// defineThunks declares the thunks that a body used. They are lowered in turn, since the wrapper
// may itself be inside an async body.
func (a *asyncLowerer) defineThunks(t *thunks, p at) (list []ast.Statement) {
	for kind, used := range t.used {
		if used {
			list = append(list, p.constant(t.name(thunkKind(kind)), a.thunk(thunkKind(kind), p)))
		}
	}
	return list
}

func (a *asyncLowerer) thunk(kind thunkKind, p at) ast.Expression {
	super := func() ast.Expression { return &ast.SuperExpression{Idx: file.Idx(p)} }
	switch kind {
	case thisThunk:
		return p.arrow(a.walk.expression(p.this()))
	case argumentsThunk:
		return p.arrow(a.walk.expression(p.name("arguments")))
	case newTargetThunk:
		return p.arrow(a.walk.expression(&ast.MetaProperty{Idx: file.Idx(p), Meta: p.name("new"), Property: p.name("target")}))
	case superPropertyThunk:
		property := func() ast.Expression {
			return a.walk.expression(&ast.BracketExpression{Left: super(), Member: p.name("%key"), LeftBracket: file.Idx(p), RightBracket: file.Idx(p)})
		}
		set := p.arrow(assign(property(), p.name("%value")), "%value")
		return p.arrow(p.intrinsic(Reference, p.arrow(property()), set), "%key")
	default:
		forward := p.arrow(a.walk.expression(p.call(super(), &ast.SpreadElement{Expression: p.name("%args")})))
		forward.ParameterList.Rest = p.name("%args")
		return forward
	}
}
