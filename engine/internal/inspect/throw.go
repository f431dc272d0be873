package inspect

import (
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

const stackOverflowMessage = "Maximum call stack size exceeded"

func (s *setting) throwStackOverflow() {
	panic(s.rt.Construct(s.rt.Intrinsic("RangeError"), s.text(stackOverflowMessage)))
}

func isStackOverflow(thrown goja.Value) bool {
	name, message := get(thrown, "name"), get(thrown, "message")
	return goja.IsString(name) && name.String() == "RangeError" &&
		goja.IsString(message) && message.String() == stackOverflowMessage
}

// withCode marks an error as one of Node's own.
func (s *setting) withCode(e *goja.Object, code string) *goja.Object {
	name := get(e, "name").String()
	marked := name + " [" + code + "]"
	js.Must(e.Set("stack", strings.Replace(get(e, "stack").String(), name, marked, 1)))
	if s.style.legacy {
		js.Must(e.DefineDataProperty("name", s.text(marked), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	js.Must(e.DefineDataProperty("code", s.text(code), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.ToFlag(!s.style.legacy)))
	return e
}

// internalAssertion is the error that Node 18 mistakes a snippet's exception for.
func (s *setting) internalAssertion(thrown goja.Value) *goja.Object {
	message := "This is caused by either a bug in Node.js or incorrect usage of Node.js internals.\n" +
		"Please open an issue with this stack trace at https://github.com/nodejs/node/issues\n"
	if stack := get(thrown, "stack"); !goja.IsUndefined(stack) {
		message = stack.String() + "\n" + message
	}
	return s.withCode(s.rt.Construct(s.rt.Intrinsic("Error"), s.text(message)), "ERR_INTERNAL_ASSERTION")
}

// InvalidArgType returns Node's error for an argument that is not of the expected type: "string", "Object" or "Array".
func (i *Inspector) InvalidArgType(name, expected string, actual goja.Value) *goja.Object {
	wanted, received := "of type "+expected, "type "+js.TypeOf(actual)
	if !i.style.legacy {
		wanted, received = strings.ToLower(wanted), i.received(actual)
		if expected == "Array" {
			wanted = "an instance of Array"
		}
	}
	e := i.rt.NewTypeError("The %q argument must be %s. Received %s", name, wanted, received)
	return i.withCode(e, "ERR_INVALID_ARG_TYPE")
}

func (i *Inspector) received(v goja.Value) string {
	o, isObject := v.(*goja.Object)
	switch {
	case js.IsNullish(v):
		return v.String()
	case js.IsFunction(v):
		return "function " + get(v, "name").String()
	case isObject:
		if name := get(get(o, "constructor"), "name"); name.ToBoolean() {
			return "an instance of " + name.String()
		}
		opts := i.defaults()
		opts.depth = limit{value: -1}
		return i.print(opts, v)
	}
	shown := []rune(i.Inspect(v))
	if len(shown) > 28 {
		shown = append(shown[:25], '.', '.', '.')
	}
	return fmt.Sprintf("type %s (%s)", js.TypeOf(v), string(shown))
}
