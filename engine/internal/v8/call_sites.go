package v8

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
	"evloop/engine/internal/lower"
)

// callSite is the hidden state of an object that Error.prepareStackTrace is given.
type callSite struct {
	js.Opaque
	frame
	// isUnknown is set from the first frame of the runtime's own on: evloop knows neither those nor how many there are.
	isUnknown bool
	// isPadding is set if there is no frame of the snippet's behind it.
	isPadding bool
}

// stackOf makes the value of a stack property.
func (e *Errors) stackOf(object *goja.Object, frames []frame, limit int) goja.Value {
	class := e.Constructor("Error")
	prepare := js.Callable(class.Get("prepareStackTrace"))
	if prepare == nil || e.isPreparing || e.SpiderMonkey || class.Get("prepareStackTrace") == goja.Value(e.defaultPrepare) {
		return e.ToValue(e.header(object) + e.shownFrames(frames, limit))
	}
	e.isPreparing = true
	defer func() { e.isPreparing = false }()
	var sites []goja.Value
	isUnknown, isHidden := false, false
	for _, f := range frames {
		isUnknown, isHidden = isUnknown || f.afterGap, isHidden || f.callee != nil && !gojax.IsSloppy(f.callee)
		f.isHidden = isHidden
		sites = append(sites, e.newCallSite(&callSite{frame: f, isUnknown: isUnknown}))
	}
	// Nearly all that runs in Node is called by its own JavaScript.
	if room := limit - len(sites); room > 0 && (isUnknown || !e.InBrowser) {
		for range e.OwnFrames(room) {
			sites = append(sites, e.newCallSite(&callSite{isUnknown: true, isPadding: true}))
		}
	}
	return js.Invoke(prepare, class, object, e.Array(sites))
}

// DefaultPrepare returns the Error.prepareStackTrace that Node starts with.
func (e *Errors) DefaultPrepare() *goja.Object {
	e.defaultPrepare = e.Function("ErrorPrepareStackTrace", 2, func(c goja.FunctionCall) goja.Value {
		text := e.header(c.Argument(0).ToObject(e.Runtime))
		for _, item := range js.Items(c.Argument(1).ToObject(e.Runtime)) {
			if site, ok := e.Slot(item).(*callSite); !ok {
				text += "\n    at " + item.String()
			} else if !site.isPadding {
				text += e.shownFrames([]frame{site.frame}, 1)
			}
		}
		return e.ToValue(text)
	})
	return e.defaultPrepare
}

func (e *Errors) newCallSite(site *callSite) *goja.Object {
	if e.callSitePrototype == nil {
		e.callSitePrototype = e.NewObject()
		e.Class("CallSite", 0, e.callSitePrototype, nil, func(js.ClassCall) goja.Value {
			panic(e.NewError("Error", "Not supported"))
		})
		for _, method := range e.callSiteMethods() {
			if e.Node >= method.since {
				e.Method(e.callSitePrototype, method.name, 0, e.callSiteMethod(method))
			}
		}
	}
	object := e.CreateObject(e.callSitePrototype)
	site.Opaque = js.NewOpaque()
	e.SetSlot(object, site)
	return object
}

// siteMethod answers with nil where evloop does not know.
type siteMethod struct {
	name   string
	since  int
	answer func(frame) goja.Value
}

func (e *Errors) callSiteMethod(method siteMethod) js.Native {
	return func(c goja.FunctionCall) goja.Value {
		site, ok := e.Slot(c.This).(*callSite)
		if !ok {
			e.ThrowTypeError("CallSite method %s expects CallSite as receiver", method.name)
		}
		if site.isUnknown {
			e.Refuse("the call sites of the runtime's own code, or those below them")
		}
		var answer goja.Value
		if site.source != "" || slices.Contains([]string{"toString", "isAsync", "isPromiseAll", "getPromiseIndex"}, method.name) {
			answer = method.answer(site.frame)
		}
		if answer == nil {
			e.Refuse(method.name + " of this call site")
		}
		return answer
	}
}

func (e *Errors) callSiteMethods() []siteMethod {
	unknown := func(frame) goja.Value { return nil }
	fileName := func(f frame) goja.Value {
		if e.evalOrigin(f) != "" {
			return goja.Undefined()
		} else if e.InBrowser {
			return nil
		}
		return e.ToValue(e.fileName(f))
	}
	return []siteMethod{
		{"getColumnNumber", 0, func(f frame) goja.Value { return e.ToValue(e.locate(f).Column) }},
		{"getEnclosingColumnNumber", 16, unknown},
		{"getEnclosingLineNumber", 16, unknown},
		{"getEvalOrigin", 0, func(f frame) goja.Value { return e.textOr(e.evalOrigin(f), goja.Undefined()) }},
		{"getFileName", 0, fileName},
		{"getFunction", 0, func(f frame) goja.Value { return e.unlessStrict(f, f.callee) }},
		{"getFunctionName", 0, e.siteFunctionName},
		{"getLineNumber", 0, func(f frame) goja.Value { return e.ToValue(e.locate(f).Line) }},
		{"getMethodName", 0, e.ofReceiver(e.methodName)},
		{"getPosition", 0, unknown},
		{"getPromiseIndex", 12, func(f frame) goja.Value {
			if f.source != "" {
				return goja.Null()
			}
			return e.ToValue(f.awaiter.Index)
		}},
		{"getScriptHash", 20, unknown},
		{"getScriptNameOrSourceURL", 0, fileName},
		{"getThis", 0, e.siteThis},
		{"getTypeName", 0, e.ofReceiver(e.typeName)},
		{"isAsync", 12, func(f frame) goja.Value { return e.ToValue(f.awaiter != nil) }},
		{"isConstructor", 0, func(f frame) goja.Value { return whereKnown(f.callee != nil, e.ToValue(f.isNew)) }},
		{"isEval", 0, func(f frame) goja.Value { return e.ToValue(e.evalOrigin(f) != "") }},
		{"isNative", 0, func(frame) goja.Value { return e.ToValue(false) }},
		{"isPromiseAll", 12, func(f frame) goja.Value { return e.ToValue(f.source == "" && f.awaiter.Combinator == "Promise.all") }},
		{"isToplevel", 0, func(f frame) goja.Value { return whereKnown(f.this != nil, e.ToValue(!f.isNew && !e.isMethodCall(f))) }},
		{"toString", 0, func(f frame) goja.Value { return whereKnown(!e.InBrowser && f.callee != nil, e.ToValue(e.describe(f))) }},
	}
}

func whereKnown(isKnown bool, answer goja.Value) goja.Value {
	if isKnown {
		return answer
	}
	return nil
}

func (e *Errors) textOr(text string, otherwise goja.Value) goja.Value {
	if text == "" {
		return otherwise
	}
	return e.ToValue(text)
}

func (e *Errors) siteFunctionName(f frame) goja.Value {
	name := e.functionName(f)
	return whereKnown(name != "" || !e.extent(f).IsAssigned, e.textOr(name, goja.Null()))
}

func (e *Errors) ofReceiver(name func(frame) string) func(frame) goja.Value {
	return func(f frame) goja.Value {
		if !e.isMethodCall(f) {
			return whereKnown(f.this != nil, goja.Null())
		}
		return e.textOr(name(f), goja.Null())
	}
}

func (e *Errors) siteThis(f frame) goja.Value {
	if f.this == nil {
		return e.unlessStrict(f, nil)
	} else if js.IsNullish(f.this) {
		return e.unlessStrict(f, e.GlobalObject())
	}
	return e.unlessStrict(f, f.this.ToObject(e.Runtime))
}

// unlessStrict hides what V8 hides in a strict function and in every call below one.
func (e *Errors) unlessStrict(f frame, answer *goja.Object) goja.Value {
	if f.isHidden {
		return goja.Undefined()
	}
	return whereKnown(answer != nil && f.callee != nil && !strings.HasPrefix(f.function, lower.BodyPrefix), answer)
}
