package lower

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"evloop/engine/internal/fastloop"
	"evloop/engine/internal/work"
)

// function is what the lowerer knows about the function that it is in.
type function struct {
	async, generator, strict, module bool
	awaits                           bool
	// isEval is set for the code of an eval, and inherits while this and arguments are those of its caller.
	isEval, inherits bool
	// unit is set if the function has a hook for the fast path.
	unit *fastloop.Unit
	// thunks is set inside an async body, whose this, arguments and super belong to a wrapper.
	thunks *thunks
}

// within runs lower inside fn.
func (l *lowerer) within(fn *function, lower func()) {
	outer := l.fn
	fn.strict = fn.strict || outer.strict
	l.fn = fn
	lower()
	l.fn = outer
}

// body lowers the statements of a function or script.
func (l *lowerer) body(list []ast.Statement, parameters *ast.ParameterList, variables *[]*ast.VariableDeclaration) []ast.Statement {
	if !l.fn.strict {
		list = l.hoistBlockFunctions(list, parameters, variables)
	}
	return l.usings.inBody(l.statements(list), parameters, variables)
}

func (l *lowerer) parametersAndBody(parameters *ast.ParameterList, body *ast.BlockStatement, variables *[]*ast.VariableDeclaration) {
	for _, parameter := range parameters.List {
		l.pattern(parameter.Target)
		name := targetName(parameter.Target)
		parameter.Initializer = givenName(l.initializer(parameter.Initializer, name), name)
	}
	parameters.Rest = l.pattern(parameters.Rest)
	weight := l.weigher.weigh(at(body.LeftBrace), func() {
		l.clock.inFunction(parameters, body, *variables, func() { body.List = l.body(body.List, parameters, variables) })
	})
	l.guards.guardParameters(parameters)
	if !l.Builtin {
		body.List = prepend(body.List, at(body.LeftBrace).hook(l.fn.unit, Enter, weight))
	}
}

// givenName names a function that is a parameter's default, which goja leaves without one: ({name: value}).name
func givenName(value ast.Expression, name string) ast.Expression {
	isFunction := is[*ast.FunctionLiteral](value) || is[*ast.ArrowFunctionLiteral](value) || is[*ast.ClassLiteral](value)
	if !isFunction || name == "" || name == "__proto__" {
		return value
	}
	p := at(value.Idx0())
	return p.dot(p.object(p.property(name, value)), name)
}

// initializer lowers a default value or a field, through which code can recurse without entering a body.
func (l *lowerer) initializer(value ast.Expression, name string) ast.Expression {
	switch value.(type) {
	case *ast.CallExpression, *ast.NewExpression:
		return sequence(at(value.Idx0()).intrinsic(Enter), l.expression(value))
	}
	return l.named(value, name)
}

func (l *lowerer) plainFunction(f *ast.FunctionLiteral) {
	l.extents.noteFunction(&f.Source, f.Body.Idx1())
	fn := &function{generator: f.Generator, strict: usesStrict(f.Body.List)}
	if !f.Generator {
		fn.unit = l.fastFunction(f.Source, f.ParameterList, f.Body, f.DeclarationList)
	}
	l.within(fn, func() { l.ownParametersAndBody(f) })
}

// ownParametersAndBody is for a function that is no arrow, and so has a new.target of its own.
func (l *lowerer) ownParametersAndBody(f *ast.FunctionLiteral) {
	mentions := l.newTargets
	l.parametersAndBody(f.ParameterList, f.Body, &f.DeclarationList)
	if p := at(f.Body.LeftBrace); l.newTargets > mentions {
		f.Body.List = prepend(f.Body.List, do(p.intrinsic(NewTarget, p.boolean(!f.Generator))))
	}
	l.newTargets = mentions
}

func (l *lowerer) arrowFunction(f *ast.ArrowFunctionLiteral, name string) ast.Expression {
	l.extents.noteFunction(&f.Source, f.End)
	body, ok := f.Body.(*ast.BlockStatement)
	if !ok {
		result := f.Body.(*ast.ExpressionBody).Expression
		body = at(f.Start).block(at(result.Idx0()).returns(result))
		f.Body = body
	}
	if f.Async {
		l.errors.rejectDuplicates(f.ParameterList)
		return l.async.asyncArrow(f, body, name)
	}
	unit := l.fastFunction(f.Source, f.ParameterList, body, f.DeclarationList)
	l.within(&function{strict: usesStrict(body.List), thunks: l.fn.thunks, inherits: l.fn.inherits, unit: unit}, func() {
		l.parametersAndBody(f.ParameterList, body, &f.DeclarationList)
	})
	return f
}

// method lowers a method or accessor, and reports whether it was async.
func (l *lowerer) method(f *ast.FunctionLiteral, name string) bool {
	if !f.Async {
		l.plainFunction(f)
		return false
	}
	l.errors.rejectDuplicates(f.ParameterList)
	l.async.wrapAsync(f, name, at(f.Function).undefined())
	return true
}

func (l *lowerer) objectLiteral(object *ast.ObjectLiteral) ast.Expression {
	hasAsyncMethod := false
	for i, property := range object.Value {
		switch p := property.(type) {
		case *ast.SpreadElement:
			p.Expression = l.weigher.listed(l.expression(p.Expression))
		case *ast.PropertyShort:
			if value := l.expression(&p.Name); value != ast.Expression(&p.Name) {
				object.Value[i] = at(p.Name.Idx).property(p.Name.Name.String(), value)
			}
		case *ast.PropertyKeyed:
			name := l.key(&p.Key, p.Computed)
			if p.Kind == ast.PropertyKindValue {
				p.Value = l.named(p.Value, name)
			} else if l.method(p.Value.(*ast.FunctionLiteral), name) {
				hasAsyncMethod = true
			}
		}
	}
	if hasAsyncMethod {
		return at(object.LeftBrace).intrinsic(MarkMethods, object)
	}
	return object
}

// key lowers a property key and returns its name, if the source shows it.
func (l *lowerer) key(key *ast.Expression, computed bool) string {
	if computed {
		*key = l.auditor.lookedAt(l.expression(*key))
		return ""
	}
	if private, ok := (*key).(*ast.PrivateIdentifier); ok {
		l.since2019(private.Idx, "private class members")
	}
	return keyName(*key)
}

func keyName(key ast.Expression) string {
	switch k := key.(type) {
	case *ast.StringLiteral:
		return k.Value.String()
	case *ast.NumberLiteral:
		return k.Literal
	case *ast.PrivateIdentifier:
		return "#" + k.Name.String()
	}
	return ""
}

func (l *lowerer) class(class *ast.ClassLiteral, name string) {
	if class.Name != nil {
		name = class.Name.Name.String()
	}
	l.ClassNames[name] = name != ""
	class.Source = l.tree.File.Unpatched(class.Source, class.Idx1())
	// The heritage and computed keys belong to the enclosing function, but are strict.
	l.weigher.weight += work.Class
	wasStrict := l.fn.strict
	l.fn.strict = true
	defer func() { l.fn.strict = wasStrict }()

	if class.SuperClass = l.expression(class.SuperClass); class.SuperClass != nil && !l.Builtin {
		class.SuperClass = at(class.Class).intrinsic(Heritage, class.SuperClass)
	}
	hasAsyncMethod := false
	for _, element := range class.Body {
		switch e := element.(type) {
		case *ast.MethodDefinition:
			if is[*ast.PrivateIdentifier](e.Key) {
				l.PrivateMethods[keyName(e.Key)] = true
			}
			if l.method(e.Body, l.key(&e.Key, e.Computed)) {
				hasAsyncMethod = true
			}
		case *ast.FieldDefinition:
			l.since2019(e.Idx, "class fields")
			name := l.key(&e.Key, e.Computed)
			l.within(&function{}, func() { e.Initializer = l.initializer(e.Initializer, name) })
		case *ast.ClassStaticBlock:
			l.since2019(e.Static, "static blocks")
			l.within(&function{}, func() { e.Block.List = l.usings.inBody(l.statements(e.Block.List), nil, &e.DeclarationList) })
		}
	}
	if hasAsyncMethod {
		p := at(class.Class)
		mark := p.block(do(p.intrinsic(MarkMethods, p.this())), do(p.intrinsic(MarkMethods, p.dot(p.this(), "prototype"))))
		class.Body = append([]ast.ClassElement{&ast.ClassStaticBlock{Static: class.Class, Block: mark}}, class.Body...)
	}
}

func isLogical(operator token.Token) bool {
	return operator == token.LOGICAL_AND || operator == token.LOGICAL_OR || operator == token.COALESCE
}

func targetName(target ast.Expression) string {
	if name, ok := target.(*ast.Identifier); ok {
		return name.Name.String()
	}
	return ""
}
