package gojax

import (
	"reflect"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// HideFromWith changes a program that has not run yet, so that some names are never looked up in the object of a with
// statement. A proxy would see them there, and one that claims every name would take them.
func HideFromWith(program *goja.Program, isHidden func(unistring.String) bool) {
	checkMachine()
	replaceInstructions(reflect.ValueOf(program), func(own reflect.Value, original instruction) instruction {
		if in := describe(own); (in.Operation == LoadName || in.Operation == Resolve) && isHidden(in.Name) {
			return &pastWith{original}
		}
		return original
	})
}

// pastWith looks a name up while each with statement's scope has no object, which makes it an empty one.
type pastWith struct{ original instruction }

func (p *pastWith) exec(m *Machine) { p.execPast(m, m.stash) }

func (p *pastWith) execPast(m *Machine, scope *stash) {
	for scope != nil && scope.obj == nil {
		scope = scope.outer
	}
	if scope == nil || scope.outer == nil {
		p.original.exec(m)
		return
	}
	object := scope.obj
	defer func() { scope.obj = object }()
	scope.obj = nil
	p.execPast(m, scope.outer)
}
