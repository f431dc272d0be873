package fastloop

import (
	"encoding/binary"
	"reflect"
	"slices"

	"github.com/dop251/goja"
)

const (
	maxClosures = 16
	// maxPrograms bounds how many combinations of types are kept for one unit.
	maxPrograms = 64
)

// binder finds what the inputs of a unit, and of the functions that it calls, are right now. It runs no code of the snippet's.
type binder struct {
	*Runner
	closures []*closure
	// functions answers closures, index by index.
	functions []*goja.Object
	values    []float64
}

// bind makes a job of a unit and the values that its hook offered. The job has no program if the code is too large.
func (r *Runner) bind(unit *Unit, offered []goja.Value) job {
	b := binder{Runner: r}
	b.add(unit, nil, offered)
	var arguments []kind
	for _, argument := range offered[:len(unit.Parameters)] {
		of, value := unbox(argument)
		arguments, b.values = append(arguments, of), append(b.values, value)
	}
	return job{program: unit.programFor(b.closures, arguments), values: b.values, library: r.Library}
}

func (b *binder) add(unit *Unit, function *goja.Object, offered []goja.Value) int {
	index, added := len(b.closures), &closure{unit: unit, shapes: make([]shape, len(unit.inputs)), first: len(b.values)}
	b.closures, b.functions = append(b.closures, added), append(b.functions, function)
	b.values = append(b.values, make([]float64, len(unit.inputs))...)
	root := b.closures[0].unit
	for i, in := range unit.inputs {
		// A function would not see what the loop assigns to a variable that they may share.
		if index > 0 && root.Writes(unit.Outer[in.outer].Name) {
			continue
		}
		value := offered[len(unit.Parameters)+in.outer]
		for _, name := range in.properties {
			if value == goja.Value(b.Realm.GlobalObject()) && root.Writes(name) {
				value = nil
			}
			value = b.property(value, name)
		}
		if object, ok := value.(*goja.Object); ok {
			added.shapes[i] = b.callee(object)
		} else if value != nil {
			added.shapes[i].kind, b.values[added.first+i] = unbox(value)
		}
	}
	return index
}

func (b *binder) callee(function *goja.Object) shape {
	if known, ok := b.math[function]; ok {
		return known
	}
	if index := slices.Index(b.functions, function); index >= 0 {
		return shape{compiled, index}
	}
	if unit := b.Engine.Function(sourceOf(function)); unit != nil && len(b.closures) < maxClosures {
		if offered := b.probe(function); offered != nil {
			return shape{compiled, b.add(unit, function, offered)}
		}
	}
	return shape{}
}

func unbox(value goja.Value) (kind, float64) {
	if goja.IsNumber(value) {
		return number, value.ToFloat()
	}
	if _, isObject := value.(*goja.Object); !isObject && value.ExportType() == reflect.TypeFor[bool]() {
		return boolean, value.ToFloat()
	}
	return opaque, 0
}

func (u *Unit) programFor(closures []*closure, arguments []kind) *program {
	signature := make([]byte, 0, 64)
	for _, each := range closures {
		signature = binary.AppendVarint(signature, each.unit.ID)
		for _, input := range each.shapes {
			signature = append(signature, byte(input.kind), byte(input.callee))
		}
	}
	for _, each := range arguments {
		signature = append(signature, byte(each))
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	found, known := u.programs[string(signature)]
	if !known {
		if u.programs == nil || len(u.programs) == maxPrograms {
			u.programs = map[string]*program{}
		}
		found = compile(closures, arguments)
		u.programs[string(signature)] = found
	}
	return found
}
