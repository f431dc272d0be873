// Package asynccontext says in which context a callback runs, which is what AsyncLocalStorage reads.
//
// A callback shares the context of the code that registers it, and a library replaces a context instead of changing it.
// Under KeepOnResources each timer, promise or handle has one of its own, which begins as a copy and is changed in place.
package asynccontext

import (
	"cmp"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/touches"
)

// Contexts follows one agent. With a realm's promises, it implements engine.Contexts.
type Contexts struct {
	Realm   *js.Realm
	Touches *touches.Tracker
	running *snippet.Context
	// topLevel is the resource of the code that runs outside all others. It is nil unless contexts are on resources.
	topLevel *snippet.Context
	// inherited are the keys that a new resource copies.
	inherited []*goja.Symbol
	// tracksPromises says that a promise is a resource. It lags behind the removal of the last key.
	tracksPromises bool
}

func (c *Contexts) KeepOnResources() { c.topLevel = c.emptyResource() }

func (c *Contexts) emptyResource() *snippet.Context {
	return &snippet.Context{Value: c.Realm.CreateObject(nil)}
}

func (c *Contexts) inherit(from *snippet.Context) *snippet.Context {
	if c.topLevel == nil {
		return from
	}
	if len(c.inherited) == 0 || from == nil {
		return nil
	}
	copied := c.emptyResource()
	c.Touches.ReadOwn(from.Value.(*goja.Object))
	for _, key := range c.inherited {
		js.Must(copied.Value.(*goja.Object).SetSymbol(key, js.OrUndefined(from.Value.(*goja.Object).GetSymbol(key))))
	}
	return copied
}

// lasting makes sure that a resource exists, so that what one of its callbacks enters is there for the next.
func (c *Contexts) lasting(resource *snippet.Context) *snippet.Context {
	if resource == nil && c.topLevel != nil {
		return c.emptyResource()
	}
	return resource
}

func (c *Contexts) Current() *snippet.Context {
	c.running = c.lasting(c.running)
	return c.running
}

func (c *Contexts) Inherit(from *snippet.Context) *snippet.Context { return c.lasting(c.inherit(from)) }

func (c *Contexts) TopLevel() *snippet.Context { return c.topLevel }

// NewResource returns the context of a resource that is made now.
func (c *Contexts) NewResource() *snippet.Context { return c.Inherit(c.running) }

// ForCallback returns the context of a callback that is registered now.
func (c *Contexts) ForCallback() *snippet.Context { return c.inherit(c.running) }

// ForRejection takes the resource of a promise that is being rejected, and returns the context in which to report that.
func (c *Contexts) ForRejection(resource *snippet.Context) *snippet.Context {
	switch {
	case c.topLevel == nil:
		return c.running
	case !c.tracksPromises:
		return c.topLevel
	}
	return resource
}

// Enter comes before a callback.
func (c *Contexts) Enter(origin snippet.Origin) {
	if c.running = origin.Context; origin.IsPromiseJob && c.topLevel != nil && !c.tracksPromises {
		c.running = c.topLevel
	}
}

// Leave comes before the report of a microtask's exception, which is outside that microtask's resource.
func (c *Contexts) Leave(context *snippet.Context) { c.running = cmp.Or(c.topLevel, context) }

// PromisesAreResources reports whether a job runs in the context of the promise that it resolves.
func (c *Contexts) PromisesAreResources() bool { return c.topLevel != nil }

// ForPromise returns that context for a promise that is made now.
func (c *Contexts) ForPromise() *snippet.Context {
	if c.tracksPromises {
		return c.NewResource()
	}
	return nil
}

// ForAwait returns the context in which code goes on that awaits now.
func (c *Contexts) ForAwait() *snippet.Context {
	if c.topLevel != nil && !c.tracksPromises {
		return c.topLevel // V8 makes a promise for an await only if a hook is there to see it.
	}
	return c.inherit(c.running)
}

// AddExports adds its part of "engine/runtime". Later queues a microtask.
func (c *Contexts) AddExports(exports *goja.Object, later func(label string, job func())) {
	getter := func(name string, get func() *snippet.Context) {
		c.Realm.Method(exports, name, 0, func(goja.FunctionCall) goja.Value {
			if context := get(); context != nil {
				return context.Value
			}
			return goja.Undefined()
		})
	}
	getter("getContext", c.Current)
	getter("newResource", c.NewResource)
	getter("topLevelContext", c.TopLevel)
	c.Realm.Method(exports, "setContext", 1, func(call goja.FunctionCall) goja.Value {
		c.running = &snippet.Context{Value: call.Argument(0)}
		return goja.Undefined()
	})
	c.Realm.Method(exports, "inheritOnly", 0, func(call goja.FunctionCall) goja.Value {
		c.inherited = nil
		for _, key := range call.Arguments {
			c.inherited = append(c.inherited, key.(*goja.Symbol))
		}
		track := func() {
			c.Touches.Footprint().TouchAll()
			c.tracksPromises = len(c.inherited) > 0
		}
		if len(c.inherited) > 0 {
			track()
		} else {
			later("built-in: stop tracking promises, unless a storage is in use again", track)
		}
		return goja.Undefined()
	})
}
