package realm

import (
	"errors"
	"syscall"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/madeup"
)

// networkExports is "engine/network": the stubs and files with which requests are answered.
func (r *Realm) networkExports() goja.Value {
	type call = goja.FunctionCall
	realm := r.js
	exports := realm.NewObject()
	js.Put(exports, "stubs", r.stubsValue())
	// It gives undefined where a server would find no file.
	realm.Method(exports, "readFile", 1, func(c call) goja.Value {
		content, err := r.run.ReadFile(c.Argument(0).String())
		if errno := syscall.Errno(0); errors.As(err, &errno) {
			return goja.Undefined()
		} else if err != nil {
			r.thread.Reporter.Refuse("a request for a file outside the root")
		}
		return realm.ToValue(realm.NewArrayBuffer(content))
	})
	noted := map[string]bool{}
	realm.Method(exports, "noteUrl", 2, func(c call) goja.Value {
		const mostNoted = 5
		if url := c.Argument(0).String(); noted[url] || len(noted) < mostNoted {
			noted[url] = true
			r.thread.Reporter.Note(url + " " + c.Argument(1).String())
		} else {
			r.thread.Reporter.Note("The responses from further URLs were assumed too.")
		}
		return goja.Undefined()
	})
	realm.Method(exports, "placeholderText", 0, func(call) goja.Value {
		r.Inventor.Use(madeup.Response)
		return realm.ToValue(r.Inventor.Placeholder())
	})
	return exports
}

// stubsValue shares each body with the Config, so libraries must copy the bytes before a snippet gets them.
func (r *Realm) stubsValue() goja.Value {
	realm := r.js
	var stubs []any
	for _, stub := range r.run.Stubs {
		object := realm.NewObject()
		js.Put(object, "url", realm.ToValue(stub.URL))
		js.Put(object, "name", realm.ToValue(stub.Name))
		js.Put(object, "body", realm.ToValue(realm.NewArrayBuffer(stub.Body)))
		if stub.HasLatency {
			js.Put(object, "latency", realm.ToValue(stub.Latencies()))
		}
		stubs = append(stubs, object)
	}
	return realm.NewArray(stubs...)
}
