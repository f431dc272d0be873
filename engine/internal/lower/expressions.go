package lower

import (
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

func (l *lowerer) expression(e ast.Expression) ast.Expression { return l.named(e, "") }

func (l *lowerer) expressions(list []ast.Expression) {
	for i, e := range list {
		list[i] = l.expression(e)
	}
}

// named lowers an expression; name is what an anonymous function would be called there.
func (l *lowerer) named(expression ast.Expression, name string) ast.Expression {
	return l.weigher.metered(expression, l.auditor.audited(expression, l.byKind(expression, name)))
}

func (l *lowerer) byKind(expression ast.Expression, name string) ast.Expression {
	switch e := expression.(type) {
	case *ast.FunctionLiteral:
		if e.Async {
			return l.async.asyncFunction(e, name, e.Name != nil)
		}
		l.plainFunction(e)
	case *ast.ArrowFunctionLiteral:
		return l.arrowFunction(e, name)
	case *ast.ClassLiteral:
		l.class(e, name)
	case *ast.ObjectLiteral:
		return l.objectLiteral(e)
	case *ast.AwaitExpression:
		return l.async.await(e)
	case *ast.YieldExpression:
		return l.async.yield(e)
	case *ast.Identifier:
		return l.identifier(e)
	case *ast.ThisExpression:
		return l.async.lexical(e, thisThunk)
	case *ast.MetaProperty:
		l.newTargets++
		return l.async.lexical(e, newTargetThunk)
	case *ast.DotExpression:
		return l.dot(e)
	case *ast.BracketExpression:
		e.Member = l.expression(e.Member)
		if l.needsSuperThunk(e.Left) {
			return l.async.superProperty(e.LeftBracket, e.Member)
		}
		e.Left = l.base(e.Left)
	case *ast.PrivateDotExpression:
		e.Left = l.expression(e.Left)
	case *ast.CallExpression:
		if message := l.tree.CallTargets[e.RightParenthesis]; message != "" {
			l.errors.checkCallTarget(e)
			p := at(e.Idx0())
			return p.intrinsic(InvalidTarget, l.call(e), p.text(message))
		}
		return l.call(e)
	case *ast.NewExpression:
		l.guards.addSite(NewSite, e.New, e.New, calleeText(e.Callee))
		l.arguments(e.ArgumentList)
		l.guards.iterableArgument(e.Callee, e.ArgumentList)
		e.Callee = l.expression(e.Callee)
	case *ast.AssignExpression:
		if e.Operator == token.EXPONENT {
			return l.powerAssignment(e)
		}
		l.assignment(e)
	case *ast.BinaryExpression:
		return l.binary(e)
	case *ast.ArrayPattern, *ast.ObjectPattern:
		return l.pattern(e)
	case *ast.TemplateLiteral:
		return l.template(e)
	default:
		l.operands(e)
	}
	return expression
}

// operands lowers the parts of an expression that itself stays as it is.
func (l *lowerer) operands(expression ast.Expression) {
	switch e := expression.(type) {
	case *ast.ArrayLiteral:
		l.expressions(e.Value)
	case *ast.SpreadElement:
		e.Expression = l.weigher.listed(l.iterable(e.Expression, notIterable(e.Expression, "iterable")))
	case *ast.ConditionalExpression:
		e.Test, e.Consequent, e.Alternate = l.expression(e.Test), l.expression(e.Consequent), l.expression(e.Alternate)
	case *ast.OptionalChain:
		e.Expression = l.expression(e.Expression)
	case *ast.Optional:
		l.since2019(e.Idx1(), "optional chaining")
		e.Expression = l.expression(e.Expression)
	case *ast.SequenceExpression:
		l.expressions(e.Sequence)
	case *ast.UnaryExpression:
		if e.Operand = l.expression(e.Operand); e.Operator == token.INCREMENT || e.Operator == token.DECREMENT {
			l.guards.keepTarget(e.Operand)
		}
	case *ast.RegExpLiteral:
		l.errors.checkPattern(e)
		if strings.ContainsAny(e.Flags, "dv") {
			l.since2019(e.Idx, "the flags d and v")
			l.unsupported(e.Idx)
		}
	case *ast.NumberLiteral:
		if strings.Contains(e.Literal, "_") {
			l.since2019(e.Idx, "numeric separators")
		}
	}
}

// template makes a tagged one a call, whose first argument is the same object each time.
func (l *lowerer) template(e *ast.TemplateLiteral) ast.Expression {
	if e.Tag == nil {
		l.expressions(e.Expressions)
		return e
	}
	l.guards.addSite(CallSite, e.OpenQuote, e.OpenQuote, calleeText(e.Tag))
	p, tag, texts := at(e.OpenQuote), l.callee(e.Tag), *e
	l.expressions(e.Expressions)
	texts.Tag, texts.Expressions = p.name(Template), []ast.Expression{p.integer(int64(e.OpenQuote))}
	return p.call(tag, append([]ast.Expression{&texts}, e.Expressions...)...)
}

func (l *lowerer) binary(e *ast.BinaryExpression) ast.Expression {
	if e.Operator == token.COALESCE {
		l.since2019(e.Right.Idx0(), "the ?? operator")
	}
	p := at(e.Right.Idx0())
	e.Left, e.Right = l.expression(e.Left), l.expression(e.Right)
	if e.Operator == token.EXPONENT && !l.Builtin {
		return p.intrinsic(Power, e.Left, e.Right)
	}
	l.guards.guardOperand(p, e)
	l.weigher.meterComparison(e)
	return e
}

func (l *lowerer) identifier(e *ast.Identifier) ast.Expression {
	l.clock.noteName(e.Name.String())
	if l.isImportKeyword(e) {
		l.fail(e.Idx, "Unexpected token 'import'", "")
	}
	if e.Name == "arguments" {
		return l.async.lexical(e, argumentsThunk)
	}
	return e
}

func (l *lowerer) isImportKeyword(e ast.Expression) bool {
	name, ok := e.(*ast.Identifier)
	return ok && l.tree.ImportKeywords[name.Idx] && strings.HasPrefix(name.Name.String(), "$")
}

func (l *lowerer) needsSuperThunk(e ast.Expression) bool {
	return is[*ast.SuperExpression](e) && l.fn.thunks != nil
}

func (l *lowerer) dot(e *ast.DotExpression) ast.Expression {
	p, property := at(e.Identifier.Idx), e.Identifier.Name.String()
	l.clock.noteProperty(property)
	switch {
	case l.isImportKeyword(e.Left) && property == "meta":
		l.errors.checkImportMeta(e)
		return p.intrinsic(ImportMeta, p.text(l.tree.File.Path))
	case l.needsSuperThunk(e.Left):
		return l.async.superProperty(e.Identifier.Idx, p.text(property))
	case nodeEnv(e, l.NodeEnv):
		return e
	}
	e.Left = l.base(e.Left)
	return e
}

func (l *lowerer) call(e *ast.CallExpression) ast.Expression {
	p, callee := at(e.LeftParenthesis), e.Callee
	kind := CallSite
	if is[*ast.SuperExpression](callee) {
		kind = SuperSite
	}
	l.guards.addSite(kind, e.LeftParenthesis, l.extents.shownAt(e), calleeText(callee))
	l.arguments(e.ArgumentList)
	l.guards.iterableArgument(callee, e.ArgumentList)
	l.guards.keepArgument(e)
	switch {
	case l.isImportKeyword(callee):
		l.errors.checkImportCall(e)
		return p.intrinsic(Import, append([]ast.Expression{p.text(l.tree.File.Path)}, e.ArgumentList...)...)
	case l.needsSuperThunk(callee):
		return l.fn.thunks.call(p, superCallThunk, e.ArgumentList...)
	case l.needsSuperThunk(objectOf(callee)):
		return p.call(p.dot(l.expression(callee), "call"), append([]ast.Expression{l.expression(p.this())}, e.ArgumentList...)...)
	case targetName(callee) == "eval" && len(e.ArgumentList) > 0 && !l.Builtin:
		l.eval.directEval(e)
	}
	e.Callee = l.callee(callee)
	return e
}

func (l *lowerer) callee(e ast.Expression) ast.Expression {
	if l.imports[targetName(e)] {
		// A function found on the with scope of the imports would get that scope as its this.
		return sequence(at(e.Idx0()).undefined(), e)
	}
	if name, ok := e.(*ast.Identifier); ok && name.Name != "eval" && !l.Builtin && l.withDepth == 0 {
		// goja would evaluate the arguments, and only then find that the name is not defined.
		return sequence(at(e.Idx0()).undefined(), l.expression(e))
	}
	return l.expression(e)
}

func (l *lowerer) arguments(list []ast.Expression) {
	for i, argument := range list {
		if spread, ok := argument.(*ast.SpreadElement); ok {
			spread.Expression = l.weigher.listed(l.spreadArgument(spread.Expression))
		} else {
			list[i] = l.expression(argument)
		}
	}
}

func isSpread(e ast.Expression) bool { return is[*ast.SpreadElement](e) }

// objectOf returns the object of a property access, or nil.
func objectOf(e ast.Expression) ast.Expression {
	switch e := e.(type) {
	case *ast.DotExpression:
		return e.Left
	case *ast.BracketExpression:
		return e.Left
	case *ast.PrivateDotExpression:
		return e.Left
	}
	return nil
}

func (l *lowerer) assignment(e *ast.AssignExpression) {
	if isLogical(e.Operator) {
		l.since2019(e.Right.Idx0(), "logical assignment")
	}
	name := ""
	if (e.Operator == token.ASSIGN || isLogical(e.Operator)) && !e.ParenthesizedLeft {
		name = targetName(e.Left)
	}
	l.assigned[targetName(e.Left)]++
	l.extents.noteAssignment(e)
	if is[*ast.ArrayPattern](e.Left) {
		e.Right = l.iterable(e.Right, "")
	} else {
		e.Right = l.assignedValue(e.Left, e.Right, name)
	}
	e.Left = l.pattern(e.Left)
	l.guards.keepTarget(e.Left)
}

// pattern lowers the target of a binding or an assignment.
func (l *lowerer) pattern(target ast.Expression) ast.Expression {
	switch t := target.(type) {
	case *ast.Identifier:
	case *ast.AssignExpression:
		t.Left, t.Right = l.pattern(t.Left), l.named(t.Right, targetName(t.Left))
	case *ast.ArrayPattern:
		for i, element := range t.Elements {
			t.Elements[i] = l.guards.guardNested(l.pattern(element))
		}
		t.Rest = l.pattern(t.Rest)
	case *ast.ObjectPattern:
		l.errors.checkRestIsLast(t)
		for _, property := range t.Properties {
			switch p := property.(type) {
			case *ast.PropertyShort:
				p.Initializer = l.named(p.Initializer, p.Name.Name.String())
			case *ast.PropertyKeyed:
				l.key(&p.Key, p.Computed)
				p.Value = l.guards.guardNested(l.pattern(p.Value))
			}
		}
		t.Rest = l.pattern(t.Rest)
	default:
		return l.expression(target)
	}
	return target
}

// base lowers the object of a property access.
func (l *lowerer) base(object ast.Expression) ast.Expression {
	if l.Builtin || neverNullish(object) || inOptionalChain(object) {
		return l.expression(object)
	}
	return orElse(l.expression(object), Nullish)
}

func (l *lowerer) iterable(e ast.Expression, message string) ast.Expression {
	if is[*ast.ArrayLiteral](e) || l.Builtin {
		return l.expression(e)
	}
	p := at(e.Idx0())
	return p.intrinsic(Iterating, l.expression(e), p.text(message))
}

func (l *lowerer) spreadArgument(e ast.Expression) ast.Expression {
	if l.Builtin {
		return l.expression(e)
	}
	p, text := at(e.Idx0()), calleeText(e)
	return p.intrinsic(Spreading, l.expression(e), p.text(text))
}

// assignedValue lowers what is bound or assigned to target.
func (l *lowerer) assignedValue(target, value ast.Expression, name string) ast.Expression {
	if value == nil {
		return nil
	}
	switch pattern := target.(type) {
	case *ast.ArrayPattern:
		if objectOf(value) != nil {
			return l.iterable(value, "")
		}
		return l.iterable(value, notIterable(value, "iterable"))
	case *ast.ObjectPattern:
		if !l.Builtin && !neverNullish(value) {
			text := calleeText(value)
			if value = l.expression(value); pattern.Rest != nil {
				value = l.weigher.listed(value)
			}
			return l.guards.destructured(pattern, value, text)
		}
	}
	l.clock.watch(targetName(target), func() { value = l.named(value, name) })
	return value
}

// powerAssignment spells out **=, since goja's own power has other digits. The parts of a property are evaluated once,
// and outside any function, since they may yield:
//
//	((o, k) => ((old) => (y) => o[k] = old ** y)(o[k]))(object, key)(exponent)
func (l *lowerer) powerAssignment(e *ast.AssignExpression) ast.Expression {
	p := at(e.Left.Idx0())
	if variable, ok := e.Left.(*ast.Identifier); ok {
		return l.expression(assign(variable, &ast.BinaryExpression{Operator: token.EXPONENT, Left: new(*variable), Right: e.Right}))
	}
	object, key := objectOf(e.Left), p.undefined()
	holder := ast.Expression(p.name("%object"))
	if is[*ast.SuperExpression](object) {
		holder, object = object, p.undefined()
	}
	var property func() ast.Expression
	switch target := e.Left.(type) {
	case *ast.DotExpression:
		property = func() ast.Expression { return &ast.DotExpression{Left: holder, Identifier: target.Identifier} }
	case *ast.PrivateDotExpression:
		property = func() ast.Expression { return &ast.PrivateDotExpression{Left: holder, Identifier: target.Identifier} }
	case *ast.BracketExpression:
		key = target.Member
		property = func() ast.Expression {
			return &ast.BracketExpression{Left: holder, Member: p.name("%key"), LeftBracket: target.LeftBracket, RightBracket: target.RightBracket}
		}
	}
	store := l.expression(assign(property(), &ast.BinaryExpression{Operator: token.EXPONENT, Left: p.name("%old"), Right: p.name("%value")}))
	read := p.arrow(p.call(p.arrow(p.arrow(store, "%value"), "%old"), l.expression(property())), "%object", "%key")
	return p.call(p.call(read, l.expression(object), l.expression(key)), l.expression(e.Right))
}
