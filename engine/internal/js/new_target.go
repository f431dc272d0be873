package js

import (
	"reflect"
	"sync"

	"github.com/dop251/goja"
)

// When JavaScript calls a function directly, goja leaves the caller's new.target in place. Only a call that passes
// through Go, as new does, sets it. These functions look at goja's private call stack to tell the two apart.

// enteredFromGo is the program counter of the frame that goja puts below a call from Go.
const enteredFromGo = -2

type callStackFields struct{ vm, callStack, pc, newTarget, stash []int }

var callStackIndexes = sync.OnceValue(func() (fields callStackFields) {
	find := func(owner reflect.Type, name string, index *[]int) reflect.Type {
		field, ok := owner.FieldByName(name)
		if !ok {
			panic("goja no longer has the field " + name)
		}
		*index = field.Index
		return field.Type
	}
	vm := find(reflect.TypeFor[goja.Runtime](), "vm", &fields.vm).Elem()
	frame := find(vm, "callStack", &fields.callStack).Elem()
	find(frame, "pc", &fields.pc)
	find(frame, "newTarget", &fields.newTarget)
	find(frame, "stash", &fields.stash)
	return fields
})

// caller returns a frame below the running Go function: 1 is that of the function that called it.
func (r *Realm) caller(depth int) reflect.Value {
	fields := callStackIndexes()
	stack := reflect.ValueOf(r.Runtime).Elem().FieldByIndex(fields.vm).Elem().FieldByIndex(fields.callStack)
	return stack.Index(stack.Len() - depth)
}

// callerOwnsNewTarget reports whether new.target is right in the function that called the running Go function.
func (r *Realm) callerOwnsNewTarget() bool {
	return r.caller(2).FieldByIndex(callStackIndexes().pc).Int() == enteredFromGo
}

// MendNewTarget makes new.target undefined in the function that called the running Go function, unless new called that.
func (r *Realm) MendNewTarget(mayConstruct bool) {
	if !mayConstruct || !r.callerOwnsNewTarget() {
		field := r.caller(1).FieldByIndex(callStackIndexes().newTarget)
		reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().SetZero()
	}
}
