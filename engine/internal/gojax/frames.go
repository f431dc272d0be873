package gojax

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// Frame is a call, with what goja's own frames leave out.
type Frame struct {
	goja.StackFrame
	// Function is nil in a script. This is nil there too, in an arrow function, and before super returns.
	Function *goja.Object
	This     goja.Value
	IsNew    bool
}

// enteredFromGo is the program counter of the context that goja puts below a call from Go, such as one by new.
const enteredFromGo = -2

// context has the layout of goja's, and stackFrame that of goja.StackFrame.
type (
	context struct {
		prg, stash, privEnv unsafe.Pointer
		newTarget, result   goja.Value
		pc, sb, args        int
	}
	stackFrame struct {
		prg      unsafe.Pointer
		funcName unistring.String
		pc       int
	}
)

// machineLayout is where a runtime has its machine, that has its stacks, and a program has its name.
type machineLayout struct{ vm, callStack, stack, funcName uintptr }

var machine = sync.OnceValue(func() (l machineLayout) {
	var vm, contexts reflect.Type
	l.vm, vm = locate(reflect.TypeFor[goja.Runtime](), "vm")
	l.callStack, contexts = locate(vm.Elem(), "callStack")
	checkLayout(contexts.Elem(), reflect.TypeFor[context]())
	checkLayout(reflect.TypeFor[goja.StackFrame](), reflect.TypeFor[stackFrame]())
	l.stack, _ = locate(vm.Elem(), "stack")
	l.funcName, _ = locate(reflect.TypeFor[goja.Program](), "funcName")
	return l
})

// stacksOf returns the calls below the running Go function, outermost first, and their values.
func stacksOf(runtime *goja.Runtime) ([]context, []goja.Value) {
	l := machine()
	vm := *(*unsafe.Pointer)(unsafe.Add(unsafe.Pointer(runtime), l.vm))
	return *(*[]context)(unsafe.Add(vm, l.callStack)), *(*[]goja.Value)(unsafe.Add(vm, l.stack))
}

// Frames lists the innermost of the calls below the running Go function.
func Frames(runtime *goja.Runtime, most int) (frames []Frame) {
	contexts, stack := stacksOf(runtime)
	for i := len(contexts) - 1; i >= 0 && len(frames) < most; i-- {
		call := &contexts[i]
		if call.sb <= 0 && call.prg == nil {
			continue
		}
		var held []goja.Value
		if call.sb > 0 && call.sb < len(stack) {
			held = stack[call.sb-1:]
		}
		frame := frameOf(call.prg, call.pc, held)
		if i > 0 && frame.Function != nil && call.newTarget != nil && contexts[i-1].pc == enteredFromGo {
			_, frame.IsNew = goja.AssertConstructor(frame.Function)
		}
		frames = append(frames, frame)
	}
	return frames
}

// Suspended returns the frame of a generator that waits at a yield.
func Suspended(generator *goja.Object) Frame {
	saved := implementation(generator).FieldByName("gen").FieldByName("ctx")
	call := (*context)(saved.FieldByName("context").Addr().UnsafePointer())
	// The counter is behind the yield, which may be where the next statement starts.
	return frameOf(call.prg, call.pc-1, read[[]goja.Value](saved, "stack"))
}

// frameOf takes the call's part of goja's stack, which starts with the function and its this.
func frameOf(program unsafe.Pointer, pc int, held []goja.Value) (frame Frame) {
	if len(held) >= 2 {
		frame.Function, _ = held[0].(*goja.Object)
		frame.This = held[1]
	}
	inner := (*stackFrame)(unsafe.Pointer(&frame.StackFrame))
	if inner.prg, inner.pc = program, pc; program != nil {
		inner.funcName = *(*unistring.String)(unsafe.Add(program, machine().funcName))
	}
	return frame
}

// The caller, from here on, is the code that called the running Go function.

// caller returns its context for a depth of 1, and that of its own caller for 2.
func caller(runtime *goja.Runtime, depth int) *context {
	contexts, _ := stacksOf(runtime)
	return &contexts[len(contexts)-depth]
}

// CallerOwnsNewTarget reports whether new.target is right in the caller. When JavaScript calls a function directly, goja
// leaves the outer one in place. Only a call that passes through Go, as new does, sets it.
func CallerOwnsNewTarget(runtime *goja.Runtime) bool { return caller(runtime, 2).pc == enteredFromGo }

// MendNewTarget makes new.target undefined in the caller, unless new called that.
func MendNewTarget(runtime *goja.Runtime, mayConstruct bool) {
	if !mayConstruct || !CallerOwnsNewTarget(runtime) {
		caller(runtime, 1).newTarget = nil
	}
}

// Scope is the variables that some running code can see. goja compiles only text for such a scope, and only in its own
// eval. A program that moves into one finds them by name, provided that the code around them calls eval.
type Scope struct{ stash unsafe.Pointer }

// CallersScope returns the caller's.
func CallersScope(runtime *goja.Runtime) Scope { return Scope{caller(runtime, 1).stash} }

// MoveCaller makes the caller go on in another scope.
func MoveCaller(runtime *goja.Runtime, to Scope) { caller(runtime, 1).stash = to.stash }
