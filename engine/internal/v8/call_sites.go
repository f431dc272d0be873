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
func (s *Stacks) stackOf(object *goja.Object, frames []frame, limit int) goja.Value {
	class := s.ErrorClass("Error")
	prepare := js.Callable(class.Get("prepareStackTrace"))
	if prepare == nil || s.isPreparing || s.SpiderMonkey || class.Get("prepareStackTrace") == goja.Value(s.defaultPrepare) {
		return s.ToValue(s.header(object) + s.shownFrames(frames, limit))
	}
	s.isPreparing = true
	defer func() { s.isPreparing = false }()
	var sites []goja.Value
	isUnknown, isHidden := false, false
	for _, f := range frames {
		isUnknown, isHidden = isUnknown || f.afterGap, isHidden || f.callee != nil && !gojax.IsSloppy(f.callee)
		f.isHidden = isHidden
		sites = append(sites, s.newCallSite(&callSite{frame: f, isUnknown: isUnknown}))
	}
	// Nearly all that runs in Node is called by its own JavaScript.
	if room := limit - len(sites); room > 0 && (isUnknown || !s.InBrowser) {
		for range s.OwnFrames(room) {
			sites = append(sites, s.newCallSite(&callSite{isUnknown: true, isPadding: true}))
		}
	}
	return js.Invoke(prepare, class, object, s.Array(sites))
}

// DefaultPrepare returns the Error.prepareStackTrace that Node starts with.
func (s *Stacks) DefaultPrepare() *goja.Object {
	s.defaultPrepare = s.Function("ErrorPrepareStackTrace", 2, func(c goja.FunctionCall) goja.Value {
		text := s.header(c.Argument(0).ToObject(s.Runtime))
		for _, item := range js.Items(c.Argument(1).ToObject(s.Runtime)) {
			if site, ok := s.State.Of(item).(*callSite); !ok {
				text += "\n    at " + item.String()
			} else if !site.isPadding {
				text += s.shownFrames([]frame{site.frame}, 1)
			}
		}
		return s.ToValue(text)
	})
	return s.defaultPrepare
}

func (s *Stacks) newCallSite(site *callSite) *goja.Object {
	if s.callSitePrototype == nil {
		s.callSitePrototype = s.NewObject()
		s.Class("CallSite", 0, s.callSitePrototype, nil, func(js.ClassCall) goja.Value {
			panic(s.NewError("Error", "Not supported"))
		})
		for _, method := range s.callSiteMethods() {
			if s.Node >= method.since {
				s.Method(s.callSitePrototype, method.name, 0, s.callSiteMethod(method))
			}
		}
	}
	object := s.CreateObject(s.callSitePrototype)
	site.Opaque = js.NewOpaque()
	s.State.Add(object, site)
	return object
}

// siteMethod answers with nil where evloop does not know.
type siteMethod struct {
	name   string
	since  int
	answer func(frame) goja.Value
}

func (s *Stacks) callSiteMethod(method siteMethod) js.Native {
	return func(c goja.FunctionCall) goja.Value {
		site, ok := s.State.Of(c.This).(*callSite)
		if !ok {
			s.ThrowTypeError("CallSite method %s expects CallSite as receiver", method.name)
		}
		if site.isUnknown {
			s.Refuse("the call sites of the runtime's own code, or those below them")
		}
		var answer goja.Value
		if site.source != "" || slices.Contains([]string{"toString", "isAsync", "isPromiseAll", "getPromiseIndex"}, method.name) {
			answer = method.answer(site.frame)
		}
		if answer == nil {
			s.Refuse(method.name + " of this call site")
		}
		return answer
	}
}

func (s *Stacks) callSiteMethods() []siteMethod {
	unknown := func(frame) goja.Value { return nil }
	fileName := func(f frame) goja.Value {
		if s.evalOrigin(f) != "" {
			return goja.Undefined()
		} else if s.InBrowser {
			return nil
		}
		return s.ToValue(s.fileName(f))
	}
	return []siteMethod{
		{"getColumnNumber", 0, func(f frame) goja.Value { return s.ToValue(s.locate(f).Column) }},
		{"getEnclosingColumnNumber", 16, unknown},
		{"getEnclosingLineNumber", 16, unknown},
		{"getEvalOrigin", 0, func(f frame) goja.Value { return s.textOr(s.evalOrigin(f), goja.Undefined()) }},
		{"getFileName", 0, fileName},
		{"getFunction", 0, func(f frame) goja.Value { return s.unlessStrict(f, f.callee) }},
		{"getFunctionName", 0, s.siteFunctionName},
		{"getLineNumber", 0, func(f frame) goja.Value { return s.ToValue(s.locate(f).Line) }},
		{"getMethodName", 0, s.ofReceiver(s.methodName)},
		{"getPosition", 0, unknown},
		{"getPromiseIndex", 12, func(f frame) goja.Value {
			if f.source != "" {
				return goja.Null()
			}
			return s.ToValue(f.awaiter.Index)
		}},
		{"getScriptHash", 20, unknown},
		{"getScriptNameOrSourceURL", 0, fileName},
		{"getThis", 0, s.siteThis},
		{"getTypeName", 0, s.ofReceiver(s.typeName)},
		{"isAsync", 12, func(f frame) goja.Value { return s.ToValue(f.awaiter != nil) }},
		{"isConstructor", 0, func(f frame) goja.Value { return whereKnown(f.callee != nil, s.ToValue(f.isNew)) }},
		{"isEval", 0, func(f frame) goja.Value { return s.ToValue(s.evalOrigin(f) != "") }},
		{"isNative", 0, func(frame) goja.Value { return s.ToValue(false) }},
		{"isPromiseAll", 12, func(f frame) goja.Value { return s.ToValue(f.source == "" && f.awaiter.Combinator == "Promise.all") }},
		{"isToplevel", 0, func(f frame) goja.Value { return whereKnown(f.this != nil, s.ToValue(!f.isNew && !s.isMethodCall(f))) }},
		{"toString", 0, func(f frame) goja.Value { return whereKnown(!s.InBrowser && f.callee != nil, s.ToValue(s.describe(f))) }},
	}
}

func whereKnown(isKnown bool, answer goja.Value) goja.Value {
	if isKnown {
		return answer
	}
	return nil
}

func (s *Stacks) textOr(text string, otherwise goja.Value) goja.Value {
	if text == "" {
		return otherwise
	}
	return s.ToValue(text)
}

func (s *Stacks) siteFunctionName(f frame) goja.Value {
	name := s.functionName(f)
	return whereKnown(name != "" || !s.extent(f).IsAssigned, s.textOr(name, goja.Null()))
}

func (s *Stacks) ofReceiver(name func(frame) string) func(frame) goja.Value {
	return func(f frame) goja.Value {
		if !s.isMethodCall(f) {
			return whereKnown(f.this != nil, goja.Null())
		}
		return s.textOr(name(f), goja.Null())
	}
}

func (s *Stacks) siteThis(f frame) goja.Value {
	if f.this == nil {
		return s.unlessStrict(f, nil)
	} else if js.IsNullish(f.this) {
		return s.unlessStrict(f, s.GlobalObject())
	}
	return s.unlessStrict(f, f.this.ToObject(s.Runtime))
}

// unlessStrict hides what V8 hides in a strict function and in every call below one.
func (s *Stacks) unlessStrict(f frame, answer *goja.Object) goja.Value {
	if f.isHidden {
		return goja.Undefined()
	}
	return whereKnown(answer != nil && f.callee != nil && !strings.HasPrefix(f.function, lower.BodyPrefix), answer)
}
