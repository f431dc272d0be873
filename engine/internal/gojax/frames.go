package gojax

import (
	"reflect"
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

// read returns a private field.
func read[T any](of reflect.Value, name string) T {
	private := of.FieldByName(name)
	return reflect.NewAt(private.Type(), private.Addr().UnsafePointer()).Elem().Interface().(T)
}

// Frames lists the innermost of the calls below the running Go function.
func Frames(runtime *goja.Runtime, most int) (frames []Frame) {
	vm := reflect.ValueOf(runtime).Elem().FieldByName("vm").Elem()
	contexts, stack := vm.FieldByName("callStack"), vm.FieldByName("stack")
	values := *(*[]goja.Value)(stack.Addr().UnsafePointer())
	for i := contexts.Len() - 1; i >= 0 && len(frames) < most; i-- {
		context := contexts.Index(i)
		base := read[int](context, "sb")
		if base <= 0 && context.FieldByName("prg").IsNil() {
			continue
		}
		var held []goja.Value
		if base > 0 && base < len(values) {
			held = values[base-1:]
		}
		frame := frameOf(context, held)
		if i > 0 && frame.Function != nil && !context.FieldByName("newTarget").IsNil() {
			_, constructs := goja.AssertConstructor(frame.Function)
			frame.IsNew = constructs && read[int](contexts.Index(i-1), "pc") == enteredFromGo
		}
		frames = append(frames, frame)
	}
	return frames
}

// Suspended returns the frame of a generator that waits at a yield.
func Suspended(generator *goja.Object) Frame {
	saved := reflect.ValueOf(generator).Elem().Field(0).Elem().Elem().FieldByName("gen").FieldByName("ctx")
	frame := frameOf(saved, read[[]goja.Value](saved, "stack"))
	// The counter is behind the yield, which may be where the next statement starts.
	(*stackFrame)(unsafe.Pointer(&frame.StackFrame)).pc--
	return frame
}

// stackFrame has the layout of goja.StackFrame.
type stackFrame struct {
	prg      unsafe.Pointer
	funcName unistring.String
	pc       int
}

// frameOf takes the call's part of goja's stack, which starts with the function and its this.
func frameOf(context reflect.Value, held []goja.Value) (frame Frame) {
	if len(held) >= 2 {
		frame.Function, _ = held[0].(*goja.Object)
		frame.This = held[1]
	}
	program, inner := context.FieldByName("prg"), (*stackFrame)(unsafe.Pointer(&frame.StackFrame))
	if inner.prg, inner.pc = program.UnsafePointer(), read[int](context, "pc"); !program.IsNil() {
		inner.funcName = unistring.String(program.Elem().FieldByName("funcName").String())
	}
	return frame
}
