package lower

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

func (l *lowerer) statements(list []ast.Statement) []ast.Statement {
	list, hoisted := l.statementsAndHoisted(list)
	return prepend(list, hoisted...)
}

// statementsAndHoisted also returns what must run as the statements' scope is entered.
func (l *lowerer) statementsAndHoisted(list []ast.Statement) (lowered, hoisted []ast.Statement) {
	for i, statement := range list {
		list[i] = l.statement(statement)
	}
	for _, assignment := range l.async.asyncDeclarations(list) {
		hoisted = append(hoisted, do(assignment))
	}
	return list, hoisted
}

func (l *lowerer) bindings(list []*ast.Binding) {
	for _, binding := range list {
		binding.Initializer = l.assignedValue(binding.Target, binding.Initializer, targetName(binding.Target))
		l.pattern(binding.Target)
	}
}

func (l *lowerer) expressionStatement(s *ast.ExpressionStatement) {
	defer func(outer *ast.CallExpression) { l.auditor.unusedCall = outer }(l.auditor.unusedCall)
	l.auditor.unusedCall, _ = s.Expression.(*ast.CallExpression)
	s.Expression = l.expression(s.Expression)
}

func (l *lowerer) statement(statement ast.Statement) ast.Statement {
	switch s := statement.(type) {
	case *ast.BlockStatement:
		l.errors.checkBlockFunctions(s.List)
		s.List = l.statements(s.List)
		s.List = l.usings.scopeOf(s.List, nil).around(s.List)
	case *ast.ExpressionStatement:
		l.expressionStatement(s)
	case *ast.VariableStatement:
		l.bindings(s.List)
	case *ast.LexicalDeclaration:
		l.bindings(s.List)
	case *ast.FunctionDeclaration:
		if f := s.Function; !f.Async {
			l.clock.watch(f.Name.Name.String(), func() { l.plainFunction(f) })
		}
	case *ast.ClassDeclaration:
		l.class(s.Class, "")
	case *ast.IfStatement:
		s.Test = l.condition(s.Test)
		s.Consequent, s.Alternate = l.statement(s.Consequent), l.statement(s.Alternate)
	case *ast.ReturnStatement:
		l.returnStatement(s)
	case *ast.ThrowStatement:
		s.Argument = l.expression(s.Argument)
	case *ast.WithStatement:
		s.Object, l.HasWith = l.expression(s.Object), true
		l.withDepth++
		s.Body = l.statement(s.Body)
		l.withDepth--
	case *ast.SwitchStatement:
		l.switchStatement(s)
	case *ast.TryStatement:
		l.tryStatement(s)
	case *ast.LabelledStatement:
		return l.labelled(s)
	default:
		return l.loop(statement, nil, unlabelled)
	}
	return statement
}

func (l *lowerer) returnStatement(s *ast.ReturnStatement) {
	if l.fn.module {
		l.fail(s.Return, "Illegal return statement", "")
	}
	s.Argument = l.expression(s.Argument)
	if l.fn.async && l.fn.generator && s.Argument != nil {
		s.Argument = at(s.Return).suspend(AwaitReturn, s.Argument)
	}
}

func (l *lowerer) switchStatement(s *ast.SwitchStatement) {
	s.Discriminant = l.auditor.lookedAt(l.expression(s.Discriminant))
	var all []ast.Statement
	for _, clause := range s.Body {
		clause.Test = l.auditor.lookedAt(l.expression(clause.Test))
		for i, statement := range clause.Consequent {
			clause.Consequent[i] = l.statement(statement)
		}
		all = append(all, clause.Consequent...)
	}
	l.errors.checkBlockFunctions(all)
	if assignments := l.async.asyncDeclarations(all); len(assignments) > 0 {
		// The first test is the only code that always runs inside a switch; a new array matches nothing.
		test := sequence(append(assignments, at(s.Switch).array(nil))...)
		s.Body = append([]*ast.CaseStatement{{Case: s.Switch, Test: test}}, s.Body...)
		if s.Default >= 0 {
			s.Default++
		}
	}
}

func (l *lowerer) tryStatement(s *ast.TryStatement) {
	l.statement(s.Body)
	if s.Finally != nil {
		l.statement(s.Finally)
	}
	clause := s.Catch
	if clause == nil {
		return
	}
	l.statement(clause.Body)
	// The engine sees the error first, to give it V8's wording or to refuse what it stands for.
	p := at(clause.Catch)
	if clause.Parameter == nil {
		clause.Parameter = p.name("%error")
	}
	if name := targetName(clause.Parameter); name != "" {
		clause.Body.List = prepend(clause.Body.List, do(sequence(p.intrinsic(Caught, p.name(name)), p.undefined())))
		return
	}
	l.pattern(clause.Parameter)
	caught := sequence(p.intrinsic(Caught, p.name("%error")), l.guards.guardedSource(clause.Parameter, "%error", ".catch"))
	clause.Body = p.block(p.declare(token.LET, clause.Parameter, caught), clause.Body)
	clause.Parameter = p.name("%error")
}
