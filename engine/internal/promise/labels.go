package promise

import (
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// The built-ins that call then, apart from the combinators, which go by their own names.
const (
	viaCatch      = "catch"
	viaFinally    = "finally"
	viaFinallyEnd = "finally end"
)

// The jobs that end an adoption.
const (
	takeValue     = "pass on the inner promise's value"
	takeRejection = "pass on the inner promise's error"
)

// Callback labels the call of fn, as in "then callback" or "then callback save()".
func Callback(kind string, fn goja.Value) string {
	if name := js.FunctionName(fn); name != "" {
		return kind + " callback " + strings.TrimPrefix(name, "bound ") + "()"
	}
	if kind == "then" {
		return "then callback" // A constant takes no memory, however long the chain.
	}
	return kind + " callback"
}

// thenLabels names the two jobs that a call of then can lead to.
func (s *System) thenLabels(via string, r *reaction, onFulfilled, onRejected goja.Value) (fulfilled, rejected string) {
	switch via {
	case "":
		via = "then"
	case viaCatch:
	case viaFinally:
		if r.onFulfilled != nil {
			return "finally callback", "finally callback"
		}
	case viaFinallyEnd:
		return "finally passes the outcome on", "finally passes its own error on"
	default:
		return via + " sees a value", via + " sees a rejection"
	}
	if s.adopter != nil && onFulfilled == goja.Value(s.adopter) {
		return takeValue, takeRejection
	}
	fulfilled, rejected = "pass the value through then", "pass the rejection through then"
	if via != "then" {
		fulfilled, rejected = "pass the value through "+via, "pass the rejection through "+via
	}
	if r.onFulfilled != nil {
		fulfilled = Callback("then", onFulfilled)
	}
	if r.onRejected != nil {
		rejected = Callback("catch", onRejected)
		if via == "then" {
			rejected = Callback("rejection", onRejected)
		}
	}
	return fulfilled, rejected
}
