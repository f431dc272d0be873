package inspect

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/js"
)

// Exports builds the 'engine/inspect' module.
func (i *Inspector) Exports() goja.Value {
	exports := i.rt.NewObject()
	export := func(name string, length int, body func(goja.FunctionCall) goja.Value) {
		js.Put(exports, name, i.rt.Function(name, length, body))
	}
	js.Put(exports, "inspect", i.inspectObject())
	export("format", 0, func(call goja.FunctionCall) goja.Value { return i.text(i.Format(call.Arguments)) })
	export("formatWithOptions", 1, func(call goja.FunctionCall) goja.Value {
		given := call.Argument(0)
		if !i.style.legacy && (js.TypeOf(given) != "object" || goja.IsNull(given)) {
			panic(i.InvalidArgType("inspectOptions", "Object", given))
		}
		return i.text(i.format(i.overlay(i.defaults(), given), call.Arguments[min(1, len(call.Arguments)):]))
	})
	export("stripVTControlCharacters", 1, func(call goja.FunctionCall) goja.Value {
		if !goja.IsString(call.Argument(0)) {
			panic(i.InvalidArgType("str", "string", call.Argument(0)))
		}
		return i.text(i.stripEscapes(call.Argument(0).String()))
	})
	export("kindOf", 1, func(call goja.FunctionCall) goja.Value {
		o, ok := call.Argument(0).(*goja.Object)
		if !ok {
			return goja.Undefined()
		}
		i.objects.refuseStandIn(o)
		return i.text(string(i.objects.kindOf(o)))
	})
	return exports
}

// inspectObject returns the function util.inspect.
func (i *Inspector) inspectObject() *goja.Object {
	if i.inspectFunction != nil {
		return i.inspectFunction
	}
	fn := i.rt.Function("inspect", 2, func(call goja.FunctionCall) goja.Value {
		opts := i.defaults()
		// The older signature is inspect(value, showHidden, depth, colors).
		for n, name := range []string{"depth", "colors"} {
			if v := call.Argument(2 + n); !goja.IsUndefined(v) {
				opts.set(name, v)
			}
		}
		if js.TypeOf(call.Argument(1)) == "boolean" {
			opts.set("showHidden", call.Argument(1))
		}
		return i.text(i.print(i.overlay(opts, call.Argument(1)), call.Argument(0)))
	})
	js.Put(fn, "custom", i.customSymbol)
	getter := i.rt.Function("get", 0, func(goja.FunctionCall) goja.Value { return i.defaultOptionsObject() })
	setter := i.rt.Function("set", 1, i.assignDefaultOptions)
	js.Must(fn.DefineAccessorProperty("defaultOptions", getter, setter, goja.FLAG_FALSE, goja.FLAG_FALSE))
	colors, styles := i.newColors(), i.newStyles()
	js.Put(fn, "colors", colors)
	js.Put(fn, "styles", styles)
	for _, setting := range [...]*goja.Object{fn, colors, styles} {
		i.host.Settle(setting)
	}
	i.inspectFunction = fn
	return fn
}

func (i *Inspector) defaultOptionsObject() *goja.Object {
	if i.defaultOptions == nil {
		opts, o := i.defaults(), i.rt.NewObject()
		i.describeOptions(&opts, o)
		i.rt.Call(i.rt.Intrinsic("seal"), nil, o)
		i.host.Settle(o)
		i.defaultOptions = o
	}
	return i.defaultOptions
}

func (i *Inspector) assignDefaultOptions(call goja.FunctionCall) goja.Value {
	given, ok := call.Argument(0).(*goja.Object)
	if !ok || js.IsFunction(given) || IsArray(given) && !i.style.legacy {
		panic(i.InvalidArgType("options", "Object", call.Argument(0)))
	}
	for _, name := range given.Keys() {
		js.Must(i.defaultOptionsObject().Set(name, get(given, name)))
	}
	return goja.Undefined()
}
