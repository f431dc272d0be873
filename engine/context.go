package engine

import (
	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/promise"
)

// Context is the value that follows a callback from where it was registered to where it runs. The zero value is empty.
//
// A callback shares the context of the code that registers it, and a library replaces a context instead of changing it.
// Under KeepContextOnResources each timer, promise or handle has one of its own, which begins as a copy and is changed in place.
type Context struct{ box *promise.Context }

type contexts struct {
	running *promise.Context
	// topLevel is the resource of the code that runs outside all others. It is nil unless contexts are on resources.
	topLevel *promise.Context
	// inherited are the keys that a new resource copies.
	inherited []*goja.Symbol
	// tracksPromises: a promise is a resource. It lags behind the removal of the last key.
	tracksPromises bool
}

// KeepContextOnResources makes contexts behave as under Node's async hooks.
func (a *agent) KeepOnResources() { a.contexts.topLevel = a.emptyResource() }

func (a *agent) emptyResource() *promise.Context {
	return &promise.Context{Value: a.realm.CreateObject(nil)}
}

func (a *agent) inherit(from *promise.Context) *promise.Context {
	c := &a.contexts
	if c.topLevel == nil {
		return from
	}
	if len(c.inherited) == 0 || from == nil {
		return nil
	}
	copied := a.emptyResource()
	for _, key := range c.inherited {
		js.Must(copied.Value.(*goja.Object).SetSymbol(key, js.OrUndefined(from.Value.(*goja.Object).GetSymbol(key))))
	}
	return copied
}

// lasting makes sure that a resource exists, so that what one of its callbacks enters is there for the next.
func (a *agent) lasting(resource *promise.Context) *promise.Context {
	if resource == nil && a.contexts.topLevel != nil {
		return a.emptyResource()
	}
	return resource
}

// Context returns the context in which code is running.
func (a *agent) Current() Context {
	a.contexts.running = a.lasting(a.contexts.running)
	return Context{a.contexts.running}
}

// Inherit returns the context of a resource, such as a port, that is made in another context.
func (a *agent) Inherit(from Context) Context { return Context{a.lasting(a.inherit(from.box))} }

// NewResource returns the context of a resource that is made now.
func (a *agent) NewResource() Context { return a.Inherit(Context{a.contexts.running}) }

// TopLevel returns the context of the host's own code between callbacks.
func (a *agent) TopLevel() Context { return Context{a.contexts.topLevel} }

// ContextOfRejection returns the context in which to report a promise that is being rejected.
func (a *agent) OfRejection(rejected *goja.Object) Context {
	switch c := &a.contexts; {
	case c.topLevel == nil:
		return Context{c.running}
	case !c.tracksPromises:
		return a.TopLevel()
	}
	return Context{a.promises.Of(rejected).Resource}
}

func (c *contexts) enter(origin promise.Origin) {
	if c.running = origin.Context; origin.IsPromiseJob && c.topLevel != nil && !c.tracksPromises {
		c.running = c.topLevel
	}
}

// leave is for what reports a microtask's exception, which is outside that microtask's resource.
func (c *contexts) leave(origin promise.Origin) {
	if c.running = origin.Context; c.topLevel != nil {
		c.running = c.topLevel
	}
}

func (s scheduler) PromisesAreResources() bool { return s.agent.contexts.topLevel != nil }

func (s scheduler) Resource() *promise.Context {
	if a := s.agent; a.contexts.tracksPromises {
		return a.lasting(a.inherit(a.contexts.running))
	}
	return nil
}

func (s scheduler) AwaitContext() *promise.Context {
	c := &s.agent.contexts
	if c.topLevel != nil && !c.tracksPromises {
		return c.topLevel // V8 makes a promise for an await only if a hook is there to see it.
	}
	return s.agent.inherit(c.running)
}

func (a *agent) inheritOnly(keys []*goja.Symbol) {
	c := &a.contexts
	if c.inherited = keys; len(keys) > 0 {
		c.tracksPromises = true
		return
	}
	a.QueueMicrotask("built-in: stop tracking promises, unless a storage is in use again", a.Here(), func() {
		c.tracksPromises = len(c.inherited) > 0
	})
}

// exportContext adds its part of "engine/runtime".
func (a *agent) exportContext(exports *goja.Object) {
	getter := func(name string, get func() Context) {
		a.realm.Method(exports, name, 0, func(goja.FunctionCall) goja.Value {
			if context := get(); context.box != nil {
				return context.box.Value
			}
			return goja.Undefined()
		})
	}
	getter("getContext", a.Current)
	getter("newResource", a.NewResource)
	getter("topLevelContext", a.TopLevel)
	a.realm.Method(exports, "setContext", 1, func(c goja.FunctionCall) goja.Value {
		a.contexts.running = &promise.Context{Value: c.Argument(0)}
		return goja.Undefined()
	})
	a.realm.Method(exports, "inheritOnly", 0, func(c goja.FunctionCall) goja.Value {
		keys := make([]*goja.Symbol, len(c.Arguments))
		for i, key := range c.Arguments {
			keys[i] = key.(*goja.Symbol)
		}
		a.inheritOnly(keys)
		return goja.Undefined()
	})
}
