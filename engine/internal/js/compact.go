package js

import (
	"reflect"
	"regexp"
	"strings"
	"sync"
	"unsafe"

	"github.com/dop251/goja"
)

// Crowd is how many callbacks it takes for their size to matter.
const Crowd = 10_000

// A closure of goja's takes 670 bytes, most of them for properties. All that a call needs of it is its code and its
// scope, so the closures of one literal can wait in a queue as one model and a scope each.

// model is a private copy of one closure, which is given another's scope for a call.
type model struct {
	original *goja.Object
	code     closureCode
	call     Native
	scope    *unsafe.Pointer
	last     *compact
}

// closureCode is what closures must share to have one model. It is zero for those that can have none.
type closureCode struct{ program, privateNames, enclosing, newTarget unsafe.Pointer }

type compact struct {
	Opaque
	model *model
	scope unsafe.Pointer
}

func (c *compact) call(call goja.FunctionCall) goja.Value {
	*c.model.scope = c.scope // goja reads it once, before any code runs.
	return c.model.call(call)
}

// Compact returns a value that Callable takes for the function, and that may be far smaller. It is good for nothing
// but calling, and must never reach a snippet.
func (r *Realm) Compact(function goja.Value) goja.Value {
	object, ok := function.(*goja.Object)
	if !ok {
		return function
	}
	closure := implementationOf(object)
	code, scope := readClosure(closure)
	m := r.models[code.program]
	switch {
	case code.program == nil || m != nil && m.original == object:
		return function
	case m == nil || m.code != code:
		if r.models == nil {
			r.models = map[unsafe.Pointer]*model{}
		}
		r.models[code.program] = &model{original: object, code: code}
		return function
	case m.call == nil:
		m.copyOriginal()
	}
	if m.last == nil || m.last.scope != scope {
		m.last = &compact{NewOpaque(), m, scope}
	}
	return m.last
}

func (m *model) copyOriginal() {
	original := implementationOf(m.original)
	private := reflect.New(original.Type())
	private.Elem().Set(reflect.NewAt(original.Type(), original.Addr().UnsafePointer()).Elem())
	m.call = private.Interface().(interface {
		Call(goja.FunctionCall) goja.Value
	}).Call
	m.scope = (*unsafe.Pointer)(private.Elem().FieldByName("stash").Addr().UnsafePointer())
}

// implementationOf returns the private struct behind an object.
func implementationOf(object *goja.Object) reflect.Value {
	return reflect.ValueOf(object).Elem().Field(0).Elem().Elem()
}

var anonymousFunction = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^function\s*\(`) })

// readClosure leaves out a function that could get at itself, by its own name or as arguments.callee.
func readClosure(closure reflect.Value) (code closureCode, scope unsafe.Pointer) {
	kind := closure.Type().Name()
	if kind != "arrowFuncObject" && kind != "funcObject" {
		return code, nil
	}
	// Both kinds start with a baseJsFuncObject.
	base := closure.Field(0)
	if kind == "arrowFuncObject" {
		code.enclosing = closure.FieldByName("funcObj").UnsafePointer()
		if newTarget := closure.FieldByName("newTarget").Elem(); newTarget.Kind() == reflect.Pointer {
			code.newTarget = newTarget.UnsafePointer()
		}
	} else if text := base.FieldByName("src").String(); !anonymousFunction().MatchString(text) ||
		strings.Contains(text, "arguments") || strings.Contains(text, "eval") || strings.Contains(text, `\u`) {
		return code, nil
	}
	code.program, code.privateNames = base.FieldByName("prg").UnsafePointer(), base.FieldByName("privEnv").UnsafePointer()
	return code, base.FieldByName("stash").UnsafePointer()
}
