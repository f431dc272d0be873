package lower

import (
	"strconv"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// An async function becomes a plain wrapper around a generator that holds its parameters and body:
//
//	f(%0) { return %callAsync(function* (x) { yield %await(x) }, f, this, arguments) }
//
// The wrapper keeps the length and the source text. An error in a parameter rejects the promise.

// asyncLowerer turns async functions into generators that the engine drives.
type asyncLowerer struct {
	*source
	walk *lowerer
}

// wrapAsync lowers an async function or method in place. self names the function, or is undefined.
func (a *asyncLowerer) wrapAsync(f *ast.FunctionLiteral, name string, self ast.Expression) (superAt file.Idx) {
	p := at(f.Function)
	a.walk.extents.noteFunction(&f.Source, f.Body.Idx1())
	body := *f
	body.Async, body.Generator, body.Name = false, true, p.name(BodyPrefix+name)
	strict := usesStrict(f.Body.List)
	if f.Generator && a.ES2018 {
		// In the V8 of that time, reaching the end of the body awaits as "return undefined" does.
		f.Body.List = append(f.Body.List, at(f.Body.RightBrace).returns(at(f.Body.RightBrace).undefined()))
	}
	scope := a.newThunks(false)
	a.walk.within(&function{async: true, generator: f.Generator, strict: strict, thunks: scope}, func() { a.walk.ownParametersAndBody(&body) })

	var list []ast.Statement
	if strict {
		list = append(list, do(p.text("use strict")))
	}
	a.walk.within(&function{}, func() { list = append(list, a.defineThunks(scope, p)...) })
	call := CallAsync
	if f.Generator {
		call = CallAsyncGenerator
	}
	list = append(list, p.returns(p.intrinsic(call, &body, self, p.this(), p.name("arguments"))))
	f.ParameterList, f.Body, f.DeclarationList = p.parameters(placeholders(f.ParameterList)...), p.block(list...), nil
	f.Async, f.Generator = false, false
	return scope.superAt
}

// placeholders names as many parameters as count towards a function's length.
func placeholders(parameters *ast.ParameterList) (names []string) {
	for i, parameter := range parameters.List {
		if parameter.Initializer != nil {
			break
		}
		names = append(names, "%"+strconv.Itoa(i))
	}
	return names
}

// asyncFunction lowers an async function to an expression. It is written as a method, since that
// is no constructor and has no prototype. With bindsName, the body sees the function by its own name.
func (a *asyncLowerer) asyncFunction(f *ast.FunctionLiteral, name string, bindsName bool) ast.Expression {
	p, generator, self := at(f.Function), f.Generator, "%self"
	if f.Name != nil {
		name = f.Name.Name.String()
	}
	f.Name = nil
	assignments, evals := a.walk.assigned[name], a.walk.eval.calls
	if superAt := a.wrapAsync(f, name, p.name(self)); superAt != 0 {
		a.fail(superAt, "'super' keyword unexpected here", "")
	}
	holder := p.object(&ast.PropertyKeyed{Key: p.text(BodyPrefix), Kind: ast.PropertyKindMethod, Value: f})
	marked := p.intrinsic(MarkAsync, p.dot(holder, BodyPrefix), p.text(name), p.boolean(generator))
	if bindsName && !a.fn.strict && (a.walk.assigned[name] > assignments || a.walk.eval.calls > evals) {
		// Sloppy code may assign to the name with no effect, which a constant would not allow but a getter does.
		getter := &ast.FunctionLiteral{Function: f.Function, ParameterList: p.parameters(), Body: p.block(p.returns(p.name(self)))}
		scope := p.object(
			p.property("__proto__", &ast.NullLiteral{Idx: f.Function}),
			&ast.PropertyKeyed{Key: p.text(name), Kind: ast.PropertyKindGet, Value: getter},
		)
		within := &ast.WithStatement{With: f.Function, Object: scope, Body: do(assign(p.name(self), marked))}
		return p.scope(p.name(self), p.declare(token.LET, p.name(self), nil), within)
	}
	list := []ast.Statement{p.constant(self, marked)}
	if bindsName {
		list = append(list, p.constant(name, p.name(self)))
	}
	return p.scope(p.name(self), list...)
}

func (a *asyncLowerer) asyncArrow(f *ast.ArrowFunctionLiteral, block *ast.BlockStatement, name string) ast.Expression {
	p := at(f.Start)
	body := &ast.FunctionLiteral{
		Function: f.Start, Name: p.name(BodyPrefix + name), Generator: true,
		ParameterList: f.ParameterList, Body: block, DeclarationList: f.DeclarationList,
	}
	scope := a.newThunks(true)
	a.walk.within(&function{async: true, strict: usesStrict(block.List), thunks: scope}, func() {
		a.walk.parametersAndBody(body.ParameterList, body.Body, &body.DeclarationList)
	})

	names := placeholders(f.ParameterList)
	args := []ast.Expression{body, p.undefined(), p.undefined(), p.name("%rest")}
	for _, name := range names {
		args = append(args, p.name(name))
	}
	f.ParameterList = p.parameters(names...)
	f.ParameterList.Rest = p.name("%rest")
	f.Body = p.block(append(a.defineThunks(scope, p), p.returns(p.intrinsic(CallAsync, args...)))...)
	f.Async, f.DeclarationList = false, nil
	return p.intrinsic(MarkAsync, f, p.text(name), p.boolean(false))
}

// asyncDeclarations lowers the async function declarations of one scope. Each stays behind as an
// empty declaration; the returned assignments, run as the scope is entered, give it its value.
func (a *asyncLowerer) asyncDeclarations(list []ast.Statement) (assignments []ast.Expression) {
	last := map[unistring.String]int{}
	for i, statement := range list {
		if declaration, ok := statement.(*ast.FunctionDeclaration); ok {
			last[declaration.Function.Name.Name] = i
		}
	}
	for i, statement := range list {
		declaration, ok := statement.(*ast.FunctionDeclaration)
		if !ok || !declaration.Function.Async {
			continue
		}
		f := declaration.Function
		p, name := at(f.Function), f.Name
		declaration.Function = &ast.FunctionLiteral{Function: f.Function, Name: name, ParameterList: p.parameters(), Body: p.block()}
		value := a.asyncFunction(f, "", false)
		if last[name.Name] == i {
			assignments = append(assignments, assign(p.name(name.Name.String()), value))
		}
	}
	return assignments
}

func (a *asyncLowerer) await(e *ast.AwaitExpression) ast.Expression {
	a.fn.awaits = true
	return at(e.Await).suspend(Await, a.walk.expression(e.Argument))
}

func (a *asyncLowerer) yield(e *ast.YieldExpression) ast.Expression {
	p, original := at(e.Yield), e.Argument
	switch {
	case e.Delegate && original == nil:
		a.fail(e.Yield, "yield* needs an expression after it", "")
		return e
	case !a.fn.async:
		e.Argument = a.walk.expression(original)
		return e
	case e.Delegate:
		return p.suspend(YieldStar, a.asyncIterator(p, original))
	case original == nil:
		return p.suspend(Yield, p.undefined())
	}
	return p.suspend(Yield, a.walk.expression(original))
}

func (a *asyncLowerer) asyncIterator(p at, iterable ast.Expression) ast.Expression {
	message := p.text(notIterable(iterable, "async iterable"))
	return p.intrinsic(AsyncIterator, a.walk.expression(iterable), message)
}

// forAwait lowers "for await (x of xs) body" to
//
//	const it = %asyncIterator(xs);
//	try { while (yield %advance(it, true)) { x = %item(it); body } }
//	catch (e) { yield %leave(it, true); throw e }
//	finally { yield %leave(it, false) }
func (a *asyncLowerer) forAwait(s *ast.ForOfStatement, label func(ast.Statement) ast.Statement) ast.Statement {
	a.fn.awaits = true
	p, iterator := at(s.For), a.newName("iterator")
	open := p.constant(iterator, a.asyncIterator(p, s.Source))
	a.walk.loopTarget(s.Into)
	body := p.block(bind(p, s.Into, p.intrinsic(Item, p.name(iterator))), a.walk.usings.inIteration(s.Into, a.walk.loopBody(s.Body)))
	if a.ES2018 {
		// In the V8 of that time, a continue skips this, and so the loop closes an iterator that has ended.
		body.List = append(body.List, do(p.intrinsic(EndIteration, p.name(iterator))))
	}
	loop := &ast.WhileStatement{While: s.For, Test: at(loopVariable(s.Into)).suspend(Advance, p.name(iterator), p.boolean(!a.ES2018)), Body: body}
	leave := func(throwing bool) ast.Statement { return do(p.suspend(Leave, p.name(iterator), p.boolean(throwing))) }
	rethrow := &ast.ThrowStatement{Throw: s.For, Argument: p.name("%error")}
	return p.block(open, &ast.TryStatement{
		Try:     s.For,
		Body:    p.block(label(loop)),
		Catch:   &ast.CatchStatement{Catch: s.For, Parameter: p.name("%error"), Body: p.block(leave(true), rethrow)},
		Finally: p.block(leave(false)),
	})
}

func loopVariable(into ast.ForInto) file.Idx {
	if declaration, ok := into.(*ast.ForDeclaration); ok {
		return declaration.Target.Idx0()
	}
	return into.Idx0()
}
