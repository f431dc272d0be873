package lower

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

func (l *lowerer) loop(statement ast.Statement, labels []string, label func(ast.Statement) ast.Statement) ast.Statement {
	waits := false
	switch s := statement.(type) {
	case *ast.WhileStatement:
		waits = l.conditionalLoop(at(s.While), labels, &s.Test, new(ast.Expression), &s.Body)
	case *ast.DoWhileStatement:
		waits = l.conditionalLoop(at(s.Do), labels, &s.Test, new(ast.Expression), &s.Body)
	case *ast.ForStatement:
		label = l.usings.aroundLoop(s, label)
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
		s.Body = l.usings.inIteration(s.Into, l.countedBody(at(s.For), s.Body))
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
	polls := !l.Builtin && onlyPolls(*test, *update, *body)
	unit := l.fastLoop(p, labels, *test, *update, *body)
	weight := l.weigher.weigh(p, func() {
		clockTests := l.clock.tests
		*body = l.loopBody(*body)
		*update = l.expression(*update)
		if !isEndless(*test) {
			clockTests = l.clock.tests
		}
		*test = l.condition(*test)
		waits = l.clock.tests > clockTests && !l.Builtin
	})
	switch {
	case waits:
		*body = l.weigher.counted(p, *body, unit, Spin, weight, p.integer(int64(p)), p.boolean(idle))
	case polls:
		*body = l.weigher.counted(p, *body, nil, Poll, weight, p.integer(int64(p)))
	default:
		*body = l.weigher.counted(p, *body, unit, Loop, weight)
	}
	return waits
}

func isEmpty(body ast.Statement) bool {
	block, isBlock := body.(*ast.BlockStatement)
	return is[*ast.EmptyStatement](body) || isBlock && len(block.List) == 0
}

func isEndless(test ast.Expression) bool {
	switch test.(type) {
	case nil, *ast.BooleanLiteral, *ast.NumberLiteral:
		return true
	}
	return false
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
	var innermost *ast.LabelledStatement
	var labels []string
	for next := outermost; next != nil; next, _ = next.Statement.(*ast.LabelledStatement) {
		innermost, labels = next, append(labels, next.Label.Name.String())
	}
	relabel := func(statement ast.Statement) ast.Statement {
		innermost.Statement = statement
		return outermost
	}
	switch innermost.Statement.(type) {
	case *ast.ForStatement, *ast.ForOfStatement, *ast.WhileStatement, *ast.DoWhileStatement:
		return l.loop(innermost.Statement, labels, relabel)
	}
	return relabel(l.statement(innermost.Statement))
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

// loopBody lowers the body of a loop, which may not be a function declaration, even behind labels.
func (l *lowerer) loopBody(body ast.Statement) ast.Statement {
	inner := body
	for labelled, ok := inner.(*ast.LabelledStatement); ok; labelled, ok = inner.(*ast.LabelledStatement) {
		inner = labelled.Statement
	}
	if is[*ast.FunctionDeclaration](inner) {
		l.fail(inner.Idx0(), "A function cannot be declared as the body of a loop", "put braces around it")
	}
	return l.statement(body)
}

func (l *lowerer) condition(test ast.Expression) ast.Expression {
	before, hasForm := l.clock.mentions, mayWait(test)
	test = l.auditor.tested(l.expression(test))
	if l.clock.mentions > before && hasForm {
		l.clock.tests++
	}
	return test
}
