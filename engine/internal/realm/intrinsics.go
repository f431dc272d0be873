package realm

import (
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"evloop/engine/internal/disposal"
	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
	"evloop/engine/internal/lazy"
	"evloop/engine/internal/lower"
	"evloop/engine/internal/promise"
	"evloop/engine/internal/touches"
	"evloop/engine/internal/work"
)

// intrinsic is a function that lowered code calls. It may return nil for undefined. That of a variable is nil.
type intrinsic func(r *Realm, c goja.FunctionCall) goja.Value

// intrinsicVariables are declared whatever the scripts use, since the engine reads and sets some of them too.
var intrinsicVariables = []string{lower.Scratch, lower.Target, lower.Argument, lower.GojaEval}

// newIntrinsics implements what package lower documents.
func newIntrinsics() map[string]intrinsic {
	type call = goja.FunctionCall
	iterator := func(c call) *promise.AsyncIterator { return c.Argument(0).(*promise.AsyncIterator) }
	resources := func(c call) *disposal.Resources { return c.Argument(0).(*disposal.Resources) }
	action := func(body func(*Realm, call)) intrinsic {
		return func(r *Realm, c call) goja.Value {
			body(r, c)
			return c.Argument(0)
		}
	}
	return map[string]intrinsic{
		lower.Enter: func(r *Realm, c call) goja.Value {
			if r.meter.Fast.Intercepts() {
				return r.js.ToValue(true)
			}
			r.meter.EnterFunction(c.Argument(0).ToInteger())
			r.endless.enterFunction()
			return r.meter.Fast.Hook(c, 1)
		},
		lower.Loop: func(r *Realm, c call) goja.Value {
			r.iterate(c)
			return r.meter.Fast.Hook(c, 1)
		},
		lower.Spin: func(r *Realm, c call) goja.Value {
			r.clocks.Wait.Spin(c.Argument(1).ToInteger(), c.Argument(2).ToBoolean())
			r.iterate(c)
			return r.meter.Fast.Hook(c, 3)
		},
		lower.Poll: func(r *Realm, c call) goja.Value {
			r.iterate(c)
			r.memory.Poll(c.Argument(1).ToInteger(), r.meter.Charges)
			return nil
		},
		lower.Waited:   action(func(r *Realm, _ call) { r.clocks.Wait.End() }),
		lower.Built:    action(func(r *Realm, c call) { r.meter.Built(c.Argument(0)) }),
		lower.Compared: action(func(r *Realm, c call) { r.thread.Clock.Work(work.Compared, gojax.Size(c.Argument(0))) }),
		lower.Listed:   action(func(r *Realm, c call) { r.thread.Clock.Work(work.Listed(c.Argument(0))) }),
		lower.Look:     action(func(r *Realm, c call) { r.Looker.AtKeys(c.Argument(0)) }),
		lower.Inputs:   func(r *Realm, _ call) goja.Value { return r.js.ToValue(r.Looker.Inputs.Sum) },
		lower.Input:    action(func(r *Realm, c call) { r.Looker.AddInput(c.Argument(0)) }),
		lower.Passed:   action(func(r *Realm, c call) { r.Looker.AddArgument(c.Argument(0)) }),
		lower.Derived: func(r *Realm, c call) goja.Value {
			return r.Looker.EndInputs(uint32(c.Argument(0).ToInteger()), c.Argument(1))
		},
		lower.Test: func(r *Realm, c call) goja.Value { return r.Looker.Test(c.Argument(0), c.Argument(1).ToInteger()) },
		lower.Operate: func(r *Realm, c call) goja.Value {
			return r.Looker.Operate(token.Token(c.Argument(0).ToInteger()), c.Argument(1), c.Argument(2), c.Argument(3).ToInteger())
		},
		lower.Left:  func(r *Realm, _ call) goja.Value { return r.Looker.Left },
		lower.Right: func(r *Realm, _ call) goja.Value { return r.Looker.Right },
		lower.Plain: func(r *Realm, c call) goja.Value {
			return r.js.ToValue(r.meter.Fast.Plain(c.Argument(0).String(), c.Argument(1).ToBoolean()))
		},
		lower.Offer:      action(func(r *Realm, c call) { r.meter.Fast.OfferAudited(c.Arguments) }),
		lower.Fast:       func(r *Realm, _ call) goja.Value { return r.js.ToValue(r.meter.Fast.RunAudited()) },
		lower.FastResult: func(r *Realm, c call) goja.Value { return r.meter.Fast.Result(int(c.Argument(0).ToInteger())) },
		lower.Caught: action(func(r *Realm, c call) {
			r.errors.Reword(c.Argument(0))
			r.thread.Clock.Work(work.Throw, 1)
		}),
		lower.Nullish: func(r *Realm, c call) goja.Value { return r.errors.Guards.Nullish(c.Argument(0)) },
		lower.Destructure: action(func(r *Realm, c call) {
			r.errors.Guards.Destructure(c.Argument(0), c.Argument(1).String(), c.Argument(2).String())
		}),
		lower.Iterating: action(func(r *Realm, c call) { r.errors.Guards.Iterating(c.Argument(0), c.Argument(1)) }),
		lower.Spreading: action(func(r *Realm, c call) {
			r.errors.Guards.Spreading(c.Argument(0), c.Argument(1))
			r.meter.PushArguments(c.Argument(0))
		}),
		lower.Heritage:      action(func(r *Realm, c call) { r.errors.Guards.Heritage(c.Argument(0)) }),
		lower.Operand:       action(func(r *Realm, c call) { r.errors.Guards.Operand(c.Argument(0), c.Arguments[1:]) }),
		lower.InvalidTarget: action(func(r *Realm, c call) { panic(r.js.NewError("ReferenceError", c.Argument(1).String())) }),
		lower.NewTarget:     action(func(r *Realm, c call) { gojax.MendNewTarget(r.js.Runtime, c.Argument(0).ToBoolean()) }),
		lower.Power:         func(r *Realm, c call) goja.Value { return r.language.Math().Power(c.Argument(0), c.Argument(1)) },
		lower.Template:      (*Realm).templateObject,
		lower.Scratch:       nil,
		lower.Target:        nil,
		lower.Argument:      nil,
		lower.GojaEval:      nil,
		lower.OfferThis:     action(func(r *Realm, c call) { r.Compiler.dynamic.getThis = c.Argument(1) }),
		lower.OfferedThis:   func(r *Realm, _ call) goja.Value { return r.Compiler.dynamic.getThis },
		lower.EnterScope:    action(func(r *Realm, _ call) { gojax.MoveCaller(r.js.Runtime, r.Compiler.dynamic.scope) }),
		lower.KeepScope:     action(func(r *Realm, _ call) { r.Compiler.dynamic.scope = gojax.CallersScope(r.js.Runtime) }),
		lower.MarkAsync: action(func(r *Realm, c call) {
			r.js.Rename(c.Argument(0).(*goja.Object), c.Argument(1).String())
			r.promises.Async.MarkAsync(c.Argument(0).(*goja.Object), c.Argument(2).ToBoolean(), r.Compiler.dynamicFunction)
		}),
		lower.MarkMethods: action(func(r *Realm, c call) {
			r.promises.Async.MarkAsyncMethods(c.Argument(0).(*goja.Object), r.Compiler.dynamicFunction)
		}),
		lower.CallAsync: func(r *Realm, c call) goja.Value {
			return r.promises.Async.CallAsync(bodyName(c), func() goja.Value { return r.startBody(c) })
		},
		lower.CallAsyncGenerator: func(r *Realm, c call) goja.Value {
			function, _ := c.Argument(1).(*goja.Object)
			return r.promises.Async.CallAsyncGenerator(bodyName(c), function, r.startBody(c))
		},
		lower.Reference:     (*Realm).newReference,
		lower.Await:         action(func(r *Realm, c call) { r.promises.Async.Await(c.Argument(0)) }),
		lower.AwaitReturn:   action(func(r *Realm, c call) { r.promises.Async.AwaitReturn(c.Argument(0)) }),
		lower.Yield:         action(func(r *Realm, c call) { r.promises.Async.Yield(c.Argument(0)) }),
		lower.YieldStar:     action(func(r *Realm, c call) { r.promises.Async.YieldStar(iterator(c)) }),
		lower.Advance:       action(func(_ *Realm, c call) { iterator(c).Advance(c.Argument(1).ToBoolean()) }),
		lower.EndIteration:  action(func(_ *Realm, c call) { iterator(c).EndIteration() }),
		lower.Leave:         action(func(_ *Realm, c call) { iterator(c).Leave(c.Argument(1).ToBoolean()) }),
		lower.AsyncIterator: (*Realm).asyncIterator,
		lower.Item:          func(_ *Realm, c call) goja.Value { return iterator(c).Item },
		lower.Resources:     func(r *Realm, _ call) goja.Value { return r.language.Disposal.NewResources() },
		lower.Use: func(_ *Realm, c call) goja.Value {
			resources(c).Use(c.Argument(1), c.Argument(2).ToBoolean(), c.Argument(3).String())
			return c.Argument(1)
		},
		lower.Failed:        action(func(_ *Realm, c call) { resources(c).Fail(c.Argument(1)) }),
		lower.Dispose:       func(r *Realm, c call) goja.Value { return r.js.ToValue(resources(c).Dispose()) },
		lower.AwaitDisposal: action(func(_ *Realm, c call) { resources(c).Await() }),
		lower.Import:        (*Realm).dynamicImport,
		lower.ImportMeta:    (*Realm).importMeta,
	}
}

// intrinsicTable is made on first use, since some intrinsics compile code, which consults it.
var intrinsicTable struct {
	sync.Once
	byName       map[string]intrinsic
	declarations lazy.Table[string, *goja.Program]
}

// compileDeclaration makes an intrinsic a global let: unlike a property of the global object, that cannot be listed.
func compileDeclaration(name string) *goja.Program {
	declaration := &ast.LexicalDeclaration{Idx: 1, Token: token.LET, List: []*ast.Binding{{Target: &ast.Identifier{Idx: 1, Name: unistring.String(name)}}}}
	program, err := goja.CompileAST(&ast.Program{File: file.NewFile(js.BootstrapName, "", 1), Body: []ast.Statement{declaration}}, false)
	js.Must(err)
	return program
}

// defineIntrinsics makes those that a script uses. They are the engine's own, so no snippet can tell.
func (r *Realm) defineIntrinsics(names []string) {
	intrinsicTable.Do(func() { intrinsicTable.byName = newIntrinsics() })
	for _, name := range names {
		body, exists := intrinsicTable.byName[name]
		if !exists || r.intrinsics[name] {
			continue
		}
		r.intrinsics[name] = true
		_, err := r.js.RunProgram(intrinsicTable.declarations.Get(name, compileDeclaration))
		if js.Must(err); body != nil {
			function := r.js.Function(name, 0, func(c goja.FunctionCall) goja.Value { return body(r, c) })
			r.Touches.Account(touches.Intrinsics, name, function)
			js.Must(r.js.Set(name, function))
		}
	}
}

func bodyName(c goja.FunctionCall) string {
	return strings.TrimPrefix(js.FunctionName(c.Argument(0)), lower.BodyPrefix)
}

// startBody binds the parameters of an async body, and returns its generator.
func (r *Realm) startBody(c goja.FunctionCall) goja.Value {
	const fixed = 4
	args := append(append([]goja.Value(nil), c.Arguments[fixed:]...), js.Items(c.Argument(3))...)
	return r.Call(c.Argument(0), c.Argument(2), args...)
}

// templateObject is https://tc39.es/ecma262/#sec-gettemplateobject
// goja's objects for one template are equal to each other, though they are different keys of a map.
func (r *Realm) templateObject(c goja.FunctionCall) goja.Value {
	fresh, position := c.Argument(0), c.Argument(1).ToInteger()
	if i := slices.IndexFunc(r.templates[position], fresh.StrictEquals); i >= 0 {
		return r.templates[position][i]
	}
	r.templates[position] = append(r.templates[position], fresh)
	return fresh
}

func (r *Realm) newReference(c goja.FunctionCall) goja.Value {
	reference := r.js.CreateObject(nil)
	js.Must(reference.DefineAccessorProperty("value", c.Argument(0), c.Argument(1), goja.FLAG_FALSE, goja.FLAG_FALSE))
	return reference
}

func (r *Realm) asyncIterator(c goja.FunctionCall) goja.Value {
	message := c.Argument(1)
	iterator := r.promises.Async.GetAsyncIterator(c.Argument(0))
	if iterator == nil {
		r.js.ThrowTypeError("%s", message)
	}
	return iterator
}

func (r *Realm) dynamicImport(c goja.FunctionCall) goja.Value {
	if r.hooks.Import == nil {
		r.thread.Reporter.Refuse("import()")
	}
	return r.hooks.Import(c.Argument(0).String(), c.Argument(1), c.Argument(2))
}

func (r *Realm) importMeta(c goja.FunctionCall) goja.Value {
	path := c.Argument(0).String()
	if r.hooks.ImportMeta == nil {
		r.thread.Reporter.Refuse("import.meta")
	}
	if r.Compiler.importMetas == nil {
		r.Compiler.importMetas = map[string]goja.Value{}
	}
	if r.Compiler.importMetas[path] == nil {
		r.Compiler.importMetas[path] = r.hooks.ImportMeta(path)
	}
	return r.Compiler.importMetas[path]
}

func (r *Realm) iterate(c goja.FunctionCall) {
	r.meter.Iterate(c.Argument(0).ToInteger())
	r.endless.iterate()
}
