package engine

import (
	"strings"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/js"
	"evloop/engine/internal/lower"
	"evloop/engine/internal/promise"
	"evloop/engine/internal/work"
)

type intrinsic struct {
	name string
	// body may return nil for undefined. A variable has none.
	body func(a *agent, c goja.FunctionCall) goja.Value
}

// intrinsics implements what package lower documents.
func intrinsics() []intrinsic {
	type call = goja.FunctionCall
	iterator := func(c call) *promise.AsyncIterator { return c.Argument(0).(*promise.AsyncIterator) }
	action := func(name string, body func(*agent, call)) intrinsic {
		return intrinsic{name, func(a *agent, c call) goja.Value {
			body(a, c)
			return c.Argument(0)
		}}
	}
	return []intrinsic{
		{lower.Enter, func(a *agent, c call) goja.Value {
			if a.fast.Intercepts() {
				return a.realm.ToValue(true)
			}
			a.enterFunction(c.Argument(0).ToInteger())
			return a.fast.hook(c, 1)
		}},
		{lower.Loop, func(a *agent, c call) goja.Value {
			a.charge(iterationCost, c.Argument(0).ToInteger())
			return a.fast.hook(c, 1)
		}},
		{lower.Spin, func(a *agent, c call) goja.Value {
			a.spin(c.Argument(1).ToInteger(), c.Argument(2).ToBoolean())
			a.charge(iterationCost, c.Argument(0).ToInteger())
			return a.fast.hook(c, 3)
		}},
		action(lower.Waited, func(a *agent, _ call) { a.endBusyWait(true) }),
		action(lower.Built, func(a *agent, c call) { a.meterBuilt(c.Argument(0)) }),
		action(lower.Compared, func(a *agent, c call) { a.Work(work.Compared, gojax.Size(c.Argument(0))) }),
		action(lower.Listed, func(a *agent, c call) { a.Work(work.Listed(c.Argument(0))) }),
		action(lower.Look, func(a *agent, c call) { a.lookAtKeys(c.Argument(0)) }),
		{lower.Inputs, func(a *agent, _ call) goja.Value { return a.realm.ToValue(a.inputs.sum) }},
		action(lower.Input, func(a *agent, c call) { a.addInput(c.Argument(0)) }),
		action(lower.Passed, func(a *agent, c call) { a.addArgument(c.Argument(0)) }),
		{lower.Derived, func(a *agent, c call) goja.Value {
			return a.endInputs(uint32(c.Argument(0).ToInteger()), c.Argument(1))
		}},
		{lower.Test, func(a *agent, c call) goja.Value { return a.test(c.Argument(0), c.Argument(1).ToInteger()) }},
		{lower.Operate, func(a *agent, c call) goja.Value {
			return a.operate(token.Token(c.Argument(0).ToInteger()), c.Argument(1), c.Argument(2), c.Argument(3).ToInteger())
		}},
		{lower.Left, func(a *agent, _ call) goja.Value { return a.operands.left }},
		{lower.Right, func(a *agent, _ call) goja.Value { return a.operands.right }},
		{lower.Plain, func(a *agent, c call) goja.Value {
			return a.realm.ToValue(a.fast.Plain(c.Argument(0).String(), c.Argument(1).ToBoolean()))
		}},
		action(lower.Offer, func(a *agent, c call) { a.fast.offer(c.Arguments) }),
		{lower.Fast, func(a *agent, _ call) goja.Value { return a.realm.ToValue(a.fast.run()) }},
		{lower.FastResult, func(a *agent, c call) goja.Value { return a.fast.Result(int(c.Argument(0).ToInteger())) }},
		action(lower.Caught, func(a *agent, c call) {
			a.errors.Reword(c.Argument(0))
			a.Work(work.Throw, 1)
		}),
		{lower.Nullish, func(a *agent, c call) goja.Value { return a.errors.Nullish(c.Argument(0)) }},
		action(lower.Destructure, func(a *agent, c call) {
			a.errors.Destructure(c.Argument(0), c.Argument(1).String(), c.Argument(2).String())
		}),
		action(lower.Iterating, func(a *agent, c call) { a.errors.Iterating(c.Argument(0), c.Argument(1)) }),
		action(lower.Spreading, func(a *agent, c call) {
			a.errors.Spreading(c.Argument(0), c.Argument(1))
			a.pushArguments(c.Argument(0))
		}),
		action(lower.Heritage, func(a *agent, c call) { a.errors.Heritage(c.Argument(0)) }),
		action(lower.Operand, func(a *agent, c call) { a.errors.Operand(c.Argument(0), c.Arguments[1:]) }),
		action(lower.InvalidTarget, func(a *agent, c call) { panic(a.realm.NewError("ReferenceError", c.Argument(1).String())) }),
		action(lower.NewTarget, func(a *agent, c call) { a.realm.MendNewTarget(c.Argument(0).ToBoolean()) }),
		{lower.Power, func(a *agent, c call) goja.Value { return a.math().Power(c.Argument(0), c.Argument(1)) }},
		{name: lower.Scratch},
		{name: lower.Target},
		{name: lower.Argument},
		{name: lower.GojaEval},
		action(lower.OfferThis, func(a *agent, c call) { a.dynamic.getThis = c.Argument(1) }),
		{lower.OfferedThis, func(a *agent, _ call) goja.Value { return a.dynamic.getThis }},
		action(lower.EnterScope, func(a *agent, _ call) { a.realm.MoveCaller(a.dynamic.scope) }),
		action(lower.KeepScope, func(a *agent, _ call) { a.dynamic.scope = a.realm.CallersScope() }),
		action(lower.MarkAsync, func(a *agent, c call) {
			a.realm.Rename(c.Argument(0).(*goja.Object), c.Argument(1).String())
			a.promises.MarkAsync(c.Argument(0).(*goja.Object), c.Argument(2).ToBoolean(), a.dynamicFunction)
		}),
		action(lower.MarkMethods, func(a *agent, c call) { a.promises.MarkAsyncMethods(c.Argument(0).(*goja.Object), a.dynamicFunction) }),
		{lower.CallAsync, func(a *agent, c call) goja.Value {
			return a.promises.CallAsync(bodyName(c), func() goja.Value { return a.startBody(c) })
		}},
		{lower.CallAsyncGenerator, func(a *agent, c call) goja.Value {
			function, _ := c.Argument(1).(*goja.Object)
			return a.promises.CallAsyncGenerator(bodyName(c), function, a.startBody(c))
		}},
		{lower.Reference, (*agent).newReference},
		action(lower.Await, func(a *agent, c call) { a.promises.Await(c.Argument(0)) }),
		action(lower.AwaitReturn, func(a *agent, c call) { a.promises.AwaitReturn(c.Argument(0)) }),
		action(lower.Yield, func(a *agent, c call) { a.promises.Yield(c.Argument(0)) }),
		action(lower.YieldStar, func(a *agent, c call) { a.promises.YieldStar(iterator(c)) }),
		action(lower.Advance, func(_ *agent, c call) { iterator(c).Advance(c.Argument(1).ToBoolean()) }),
		action(lower.EndIteration, func(_ *agent, c call) { iterator(c).EndIteration() }),
		action(lower.Leave, func(_ *agent, c call) { iterator(c).Leave(c.Argument(1).ToBoolean()) }),
		{lower.AsyncIterator, (*agent).asyncIterator},
		{lower.Item, func(_ *agent, c call) goja.Value { return iterator(c).Item }},
		{lower.Import, (*agent).dynamicImport},
		{lower.ImportMeta, (*agent).importMeta},
	}
}

// allIntrinsics is set by init, since some of them compile code, which consults it.
var allIntrinsics func() []intrinsic

func init() { allIntrinsics = sync.OnceValue(intrinsics) }

// intrinsicVariables makes each a global let: unlike a property of the global object, that cannot be listed.
var intrinsicVariables = sync.OnceValue(func() *goja.Program {
	declaration := &ast.LexicalDeclaration{Idx: 1, Token: token.LET}
	for _, each := range allIntrinsics() {
		declaration.List = append(declaration.List, &ast.Binding{Target: &ast.Identifier{Idx: 1, Name: unistring.String(each.name)}})
	}
	program, err := goja.CompileAST(&ast.Program{File: file.NewFile(js.BootstrapName, "", 1), Body: []ast.Statement{declaration}}, false)
	js.Must(err)
	return program
})

func (a *agent) declareIntrinsics() {
	_, err := a.realm.RunProgram(intrinsicVariables())
	js.Must(err)
	a.hasIntrinsic = make([]bool, len(allIntrinsics()))
}

// defineIntrinsics makes the functions that a script calls. They are the engine's own, so no snippet can tell.
func (a *agent) defineIntrinsics(script *script) {
	for _, i := range script.intrinsics {
		if each := allIntrinsics()[i]; !a.hasIntrinsic[i] && each.body != nil {
			function := a.realm.ToValue(func(c goja.FunctionCall) goja.Value { return each.body(a, c) }).(*goja.Object)
			a.realm.Rename(function, each.name)
			js.Must(a.realm.Set(each.name, function))
		}
		a.hasIntrinsic[i] = true
	}
}

func intrinsicsNamed(names map[string]bool) (indexes []int) {
	for i, each := range allIntrinsics() {
		if names[each.name] {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func bodyName(c goja.FunctionCall) string {
	return strings.TrimPrefix(js.FunctionName(c.Argument(0)), lower.BodyPrefix)
}

// startBody binds the parameters of an async body, and returns its generator.
func (a *agent) startBody(c goja.FunctionCall) goja.Value {
	const fixed = 4
	args := append(append([]goja.Value(nil), c.Arguments[fixed:]...), js.Items(c.Argument(3))...)
	return a.Call(c.Argument(0), c.Argument(2), args...)
}

func (a *agent) newReference(c goja.FunctionCall) goja.Value {
	reference := a.realm.CreateObject(nil)
	js.Must(reference.DefineAccessorProperty("value", c.Argument(0), c.Argument(1), goja.FLAG_FALSE, goja.FLAG_FALSE))
	return reference
}

func (a *agent) asyncIterator(c goja.FunctionCall) goja.Value {
	message := c.Argument(1)
	iterator := a.promises.GetAsyncIterator(c.Argument(0))
	if iterator == nil {
		a.realm.ThrowTypeError("%s", message)
	}
	return iterator
}

func (a *agent) dynamicImport(c goja.FunctionCall) goja.Value {
	if a.Hooks.Import == nil {
		a.Refuse("import()")
	}
	return a.Hooks.Import(c.Argument(0).String(), c.Argument(1), c.Argument(2))
}

func (a *agent) importMeta(c goja.FunctionCall) goja.Value {
	path := c.Argument(0).String()
	if a.Hooks.ImportMeta == nil {
		a.Refuse("import.meta")
	}
	if a.importMetas[path] == nil {
		a.importMetas[path] = a.Hooks.ImportMeta(path)
	}
	return a.importMetas[path]
}
