package lower

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"evloop/engine/internal/fastloop"
)

func (l *lowerer) loop(statement ast.Statement, labels []string, label func(ast.Statement) ast.Statement) ast.Statement {
	waits := false
	switch s := statement.(type) {
	case *ast.WhileStatement:
		waits = l.conditionalLoop(at(s.While), labels, &s.Test, new(ast.Expression), &s.Body)
	case *ast.DoWhileStatement:
		waits = l.conditionalLoop(at(s.Do), labels, &s.Test, new(ast.Expression), &s.Body)
	case *ast.ForStatement:
		switch initializer := s.Initializer.(type) {
		case *ast.ForLoopInitializerExpression:
			initializer.Expression = l.expression(initializer.Expression)
		case *ast.ForLoopInitializerVarDeclList:
			l.bindings(initializer.List)
		case *ast.ForLoopInitializerLexicalDecl:
			l.bindings(initializer.LexicalDeclaration.List)
		}
		waits = l.conditionalLoop(at(s.For), labels, &s.Test, &s.Update, &s.Body)
	case *ast.ForInStatement:
		l.loopTarget(s.Into)
		s.Source = l.weigher.listed(l.expression(s.Source))
		s.Body = l.countedBody(at(s.For), s.Body)
	case *ast.ForOfStatement:
		if s.Await {
			return l.async.forAwait(s, label)
		}
		l.loopTarget(s.Into)
		s.Source = l.iterable(s.Source, notIterable(s.Source, "iterable"))
		s.Body = l.countedBody(at(s.For), s.Body)
		l.guards.guardLoopPattern(s)
	}
	if !waits {
		return label(statement)
	}
	p := at(statement.Idx0())
	return &ast.TryStatement{Try: statement.Idx0(), Body: p.block(label(statement)), Finally: p.block(do(p.intrinsic(Waited)))}
}

func unlabelled(loop ast.Statement) ast.Statement { return loop }

func (l *lowerer) countedBody(p at, body ast.Statement) ast.Statement {
	weight := l.weigher.weigh(p, func() { body = l.loopBody(body) })
	return l.weigher.counted(p, body, nil, Loop, weight)
}

// conditionalLoop reports whether the loop waits for the clock.
func (l *lowerer) conditionalLoop(p at, labels []string, test, update *ast.Expression, body *ast.Statement) (waits bool) {
	idle := isEmpty(*body) && *update == nil
	unit := l.fastLoop(p, labels, *test, *update, *body)
	weight := l.weigher.weigh(p, func() {
		clockTests := l.clock.clockTests
		*body = l.loopBody(*body)
		*update = l.expression(*update)
		if !isEndless(*test) {
			clockTests = l.clock.clockTests
		}
		*test = l.condition(*test)
		waits = l.clock.clockTests > clockTests && !l.Builtin
	})
	if waits {
		*body = l.weigher.counted(p, *body, unit, Spin, weight, p.integer(int64(p)), p.boolean(idle))
	} else {
		*body = l.weigher.counted(p, *body, unit, Loop, weight)
	}
	return waits
}

func isEmpty(body ast.Statement) bool {
	block, isBlock := body.(*ast.BlockStatement)
	_, isEmpty := body.(*ast.EmptyStatement)
	return isEmpty || isBlock && len(block.List) == 0
}

func isEndless(test ast.Expression) bool {
	switch test.(type) {
	case nil, *ast.BooleanLiteral, *ast.NumberLiteral:
		return true
	}
	return false
}

// counted makes a loop's body report each iteration to an intrinsic.
func (w *weigher) counted(p at, body ast.Statement, unit *fastloop.Unit, intrinsic string, args ...ast.Expression) ast.Statement {
	if w.Builtin {
		return body
	}
	return p.block(p.hook(unit, intrinsic, args...), body)
}

func (l *lowerer) loopTarget(into ast.ForInto) {
	switch target := into.(type) {
	case *ast.ForIntoVar:
		l.bindings([]*ast.Binding{target.Binding})
	case *ast.ForDeclaration:
		l.pattern(target.Target)
	case *ast.ForIntoExpression:
		target.Expression = l.pattern(target.Expression)
	}
}

// labelled keeps labels on the loop that a for await becomes, so that continue finds them.
func (l *lowerer) labelled(outermost *ast.LabelledStatement) ast.Statement {
	innermost := outermost
	var labels []string
	for {
		labels = append(labels, innermost.Label.Name.String())
		next, ok := innermost.Statement.(*ast.LabelledStatement)
		if !ok {
			break
		}
		innermost = next
	}
	relabel := func(statement ast.Statement) ast.Statement {
		innermost.Statement = statement
		return outermost
	}
	switch loop := innermost.Statement.(type) {
	case *ast.ForStatement, *ast.WhileStatement, *ast.DoWhileStatement:
		return l.loop(loop, labels, relabel)
	case *ast.ForOfStatement:
		if loop.Await {
			return l.async.forAwait(loop, relabel)
		}
	}
	return relabel(l.statement(innermost.Statement))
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
	body := p.block(bind(p, s.Into, p.intrinsic(Item, p.name(iterator))), a.walk.loopBody(s.Body))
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

func bind(p at, into ast.ForInto, value ast.Expression) ast.Statement {
	switch target := into.(type) {
	case *ast.ForIntoVar:
		return &ast.VariableStatement{Var: target.Idx0(), List: []*ast.Binding{{Target: target.Binding.Target, Initializer: value}}}
	case *ast.ForDeclaration:
		if target.IsConst {
			return p.declare(token.CONST, target.Target, value)
		}
		return p.declare(token.LET, target.Target, value)
	default:
		return do(assign(into.(*ast.ForIntoExpression).Expression, value))
	}
}
