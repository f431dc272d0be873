package engine

import (
	"errors"
	"syscall"
	"time"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
	"evloop/engine/internal/madeup"
)

// placeholders holds the body of a response that has no stub, in each world.
var placeholders = [...]string{
	madeup.Shown: "<response>", madeup.Other: "<another answer>", madeup.Low: "<_>", madeup.High: "<ANY LONGER TEXT,\n2; a=b>",
}

// parsePlaceholders lets JSON.parse take that body.
func (a *agent) parsePlaceholders(parse gojax.Call) gojax.Call {
	return func(c goja.FunctionCall) goja.Value {
		if r := a.run; r.madeUp.kinds.Has(madeup.Response) {
			if c.Arguments = []goja.Value{c.Argument(0).ToString(), c.Argument(1)}; c.Arguments[0].String() == placeholders[r.variation.worldOf(madeup.Response)] {
				return a.Call(a.Require("engine/fetch/placeholder").(*goja.Object).Get("parsed"), nil)
			}
		}
		return parse(c)
	}
}

// networkExports is "engine/network": the stubs and files with which requests are answered.
func (a *agent) networkExports() goja.Value {
	type call = goja.FunctionCall
	realm := a.realm
	exports := realm.NewObject()
	js.Put(exports, "stubs", a.stubsValue())
	// It gives undefined where a server would find no file.
	realm.Method(exports, "readFile", 1, func(c call) goja.Value {
		content, err := a.Files().ReadFile(c.Argument(0).String())
		if errno := syscall.Errno(0); errors.As(err, &errno) {
			return goja.Undefined()
		} else if err != nil {
			a.Refuse("a request for a file outside the root")
		}
		return realm.ToValue(realm.NewArrayBuffer(content))
	})
	realm.Method(exports, "note", 1, func(c call) goja.Value {
		a.Note(c.Argument(0).String())
		return goja.Undefined()
	})
	realm.Method(exports, "placeholderText", 0, func(call) goja.Value { return realm.ToValue(placeholders[a.makeUp(madeup.Response)]) })
	realm.Method(exports, "standIn", 1, func(c call) goja.Value { return a.StandIn(c.Argument(0).String(), false) })
	return exports
}

// stubsValue shares each body with the Config, so libraries must copy the bytes before a snippet gets them.
func (a *agent) stubsValue() goja.Value {
	realm := a.realm
	var stubs []any
	for _, stub := range a.run.config.Stubs {
		object := realm.NewObject()
		js.Put(object, "url", realm.ToValue(stub.URL))
		js.Put(object, "name", realm.ToValue(stub.Name))
		js.Put(object, "body", realm.ToValue(realm.NewArrayBuffer(stub.Body)))
		if stub.HasLatency {
			js.Put(object, "latency", realm.ToValue(float64(stub.Latency)/float64(time.Millisecond)))
		}
		stubs = append(stubs, object)
	}
	return realm.NewArray(stubs...)
}
