package lower

import (
	"maps"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"evloop/engine/internal/syntax"
)

// A scope with "using a = open()" becomes
//
//	const resources = %resources();
//	try { const a = %use(resources, open(), false, "a"); ... }
//	catch (e) { %failed(resources, e) }
//	finally { %dispose(resources) }
//
// With an await using, its finally clause is
//
//	while (%dispose(resources)) try { yield %awaitDisposal(resources) } catch (e) { %failed(resources, e) }

// UsingQuirks are the ways in which V8 departs from the specification.
type UsingQuirks struct {
	// LeavesExported never disposes of a resource that a module exports.
	LeavesExported bool
	// In the head of a for (;;) with a closure, these kinds of declaration are disposed of in each iteration too.
	RepeatsUsing, RepeatsAwaitUsing bool
}

// usingLowerer gives scopes their disposal. It takes code that is lowered otherwise.
type usingLowerer struct {
	*source
	walk *lowerer
}

// resourceScope is a scope that declares resources. A nil one declares none.
type resourceScope struct {
	at
	variable string
	awaits   bool
}

// rejectOnOldHosts fails where a parser that takes using for a name does.
func (u *usingLowerer) rejectOnOldHosts() {
	if !u.LacksUsing || len(u.tree.Usings) == 0 {
		return
	}
	name, message := u.tree.Usings[slices.Min(slices.Collect(maps.Keys(u.tree.Usings)))].Name, "Unexpected identifier"
	if u.NamesTokens {
		message += " '" + u.tree.File.IdentifierAt(int(name)-1) + "'"
	}
	u.fail(name, message, "this host is too old for using declarations, which came with Node 24")
}

// areIn reports whether code declares a resource, which the fast path would take for a constant.
func (u *usingLowerer) areIn(code ast.Statement) (found bool) {
	if len(u.tree.Usings) > 0 {
		visit(code, func(node ast.Node) {
			if head, ok := node.(*ast.ForLoopInitializerLexicalDecl); ok {
				node = &head.LexicalDeclaration
			}
			found = found || u.tree.IsUsing(node)
		})
	}
	return found
}

func (u *usingLowerer) newScope(position file.Idx) *resourceScope {
	return &resourceScope{at: at(position), variable: u.newName("resources")}
}

func (u *usingLowerer) declare(scope *resourceScope, using syntax.Using) {
	if using.Awaits {
		scope.awaits, u.fn.awaits = true, true
	}
}

// use adds a variable's value to a scope.
func (u *usingLowerer) use(scope *resourceScope, using syntax.Using, variable ast.Expression, value ast.Expression) ast.Expression {
	p, name := at(variable.Idx0()), targetName(variable)
	u.Resources[name] = true
	return p.intrinsic(Use, p.name(scope.variable), value, p.boolean(using.Awaits), p.text(name))
}

func (u *usingLowerer) scopeOfModule(list []ast.Statement, exported map[string]bool) *resourceScope {
	if u.UsingQuirks.LeavesExported {
		return u.scopeOf(list, exported)
	}
	return u.scopeOf(list, nil)
}

// scopeOf rewrites the declarations of resources among some statements, but for the names that are left out.
func (u *usingLowerer) scopeOf(list []ast.Statement, leftOut map[string]bool) (scope *resourceScope) {
	for _, statement := range list {
		using, found := u.tree.UsingAt(statement)
		if !found {
			continue
		}
		declaration := statement.(*ast.LexicalDeclaration)
		if scope == nil {
			scope = u.newScope(declaration.Idx)
		}
		u.declare(scope, using)
		var bindings []*ast.Binding
		for _, binding := range declaration.List {
			if bindings = append(bindings, binding); leftOut[targetName(binding.Target)] {
				continue
			}
			// As the argument of a call, a function would not be named after its variable.
			if p := at(binding.Target.Idx0()); makesFunction(binding.Initializer) {
				used := u.use(scope, using, binding.Target, p.name(targetName(binding.Target)))
				bindings = append(bindings, &ast.Binding{Target: p.name(u.newName("used")), Initializer: used})
			} else {
				binding.Initializer = u.use(scope, using, binding.Target, binding.Initializer)
			}
		}
		declaration.List = bindings
	}
	return scope
}

func makesFunction(value ast.Node) bool {
	return is[*ast.FunctionLiteral](value) || is[*ast.ArrowFunctionLiteral](value) || is[*ast.ClassLiteral](value)
}

// around puts the scope's statements into its try, but for the directives.
func (s *resourceScope) around(list []ast.Statement) []ast.Statement {
	if s == nil {
		return list
	}
	dispose := s.intrinsic(Dispose, s.name(s.variable))
	finally := do(dispose)
	if s.awaits {
		wait := s.noting(do(s.suspend(AwaitDisposal, s.name(s.variable))))
		finally = &ast.WhileStatement{While: file.Idx(s.at), Test: dispose, Body: wait}
	}
	prologue := directives(list)
	body := s.noting(list[len(prologue):]...)
	body.Finally = s.block(finally)
	return append(slices.Clip(prologue), s.constant(s.variable, s.intrinsic(Resources)), body)
}

// noting keeps what some statements throw for the end of the disposal.
func (s *resourceScope) noting(list ...ast.Statement) *ast.TryStatement {
	note := do(sequence(s.intrinsic(Failed, s.name(s.variable), s.intrinsic(Caught, s.name("%error"))), s.undefined()))
	return &ast.TryStatement{
		Try: file.Idx(s.at), Body: s.block(list...),
		Catch: &ast.CatchStatement{Catch: file.Idx(s.at), Parameter: s.name("%error"), Body: s.block(note)},
	}
}

// inBody is for the statements of a function. Its functions must see the resources, and yet stay variables of the whole.
func (u *usingLowerer) inBody(list []ast.Statement, parameters *ast.ParameterList, variables *[]*ast.VariableDeclaration) []ast.Statement {
	scope := u.scopeOf(list, nil)
	if scope == nil {
		return list
	}
	if parameters != nil {
		u.walk.errors.rejectRedeclared(slices.Concat(syntax.BindingNames(parameters.List), syntax.PatternNames(parameters.Rest)), lexicalNames(list))
	}
	var functions []ast.Statement
	for i, statement := range list {
		if declaration, ok := statement.(*ast.FunctionDeclaration); ok {
			f, variable := declaration.Function, []*ast.Binding{{Target: new(*declaration.Function.Name)}}
			functions = append(functions, do(assign(f.Name, f)))
			f.Name, list[i] = nil, &ast.VariableStatement{Var: f.Function, List: variable}
			*variables = append(*variables, &ast.VariableDeclaration{Var: f.Function, List: variable})
		}
	}
	return scope.around(prepend(list, functions...))
}

// aroundLoop is for a for (;;) that has yet to be lowered. The resources of its head last as long as the loop.
// It adds to what labels the loop once that is lowered.
func (u *usingLowerer) aroundLoop(s *ast.ForStatement, label func(ast.Statement) ast.Statement) func(ast.Statement) ast.Statement {
	initializer, ok := s.Initializer.(*ast.ForLoopInitializerLexicalDecl)
	if !ok || !u.tree.IsUsing(&initializer.LexicalDeclaration) {
		return label
	}
	head, repeats := &initializer.LexicalDeclaration, u.UsingQuirks.RepeatsUsing
	if using, _ := u.tree.UsingAt(head); using.Awaits {
		repeats = u.UsingQuirks.RepeatsAwaitUsing
	}
	repeats = repeats && hasClosure(s)
	return func(loop ast.Statement) ast.Statement {
		var list []ast.Statement
		if repeats {
			list = append(list, u.repeatInIterations(s, head))
		}
		scope := u.scopeOf([]ast.Statement{head}, nil)
		return scope.block(scope.around(append(list, label(loop)))...)
	}
}

func hasClosure(code ast.Statement) (found bool) {
	visit(code, func(node ast.Node) {
		call, isCall := node.(*ast.CallExpression)
		found = found || makesFunction(node) || isCall && targetName(call.Callee) == "eval"
	})
	return found
}

// repeatInIterations follows V8, which gives a closure a copy of the head's variables for each update, test and body,
// and disposes of those copies too. It returns a declaration that must come before the loop.
func (u *usingLowerer) repeatInIterations(s *ast.ForStatement, head *ast.LexicalDeclaration) ast.Statement {
	p, hasBegun := at(s.For), u.newName("begun")
	var list []ast.Statement
	if s.Update != nil {
		list = append(list, p.when(p.name(hasBegun), do(s.Update)), do(assign(p.name(hasBegun), p.boolean(true))))
	}
	if s.Test != nil {
		leave := &ast.BranchStatement{Idx: s.For, Token: token.BREAK}
		list = append(list, &ast.IfStatement{If: s.For, Test: s.Test, Consequent: p.block(), Alternate: leave})
	}
	using, _ := u.tree.UsingAt(head)
	s.Test, s.Update, s.Body = nil, nil, u.holding(using, syntax.BindingNames(head.List), append(list, s.Body)...)
	return p.declare(token.LET, p.name(hasBegun), nil)
}

// inIteration is for the body of a for-of, whose resource lasts for one iteration.
func (u *usingLowerer) inIteration(into ast.ForInto, body ast.Statement) ast.Statement {
	if using, found := u.tree.UsingAt(into); found {
		return u.holding(using, syntax.PatternNames(into.(*ast.ForDeclaration).Target), body)
	}
	return body
}

// holding makes resources of variables that are declared already, for as long as some statements run.
func (u *usingLowerer) holding(using syntax.Using, variables []*ast.Identifier, body ...ast.Statement) ast.Statement {
	scope := u.newScope(using.Name)
	u.declare(scope, using)
	var list []ast.Statement
	for _, variable := range variables {
		// A declaration leaves the loop's value as it is, which an eval can return.
		list = append(list, scope.constant(u.newName("used"), u.use(scope, using, variable, new(*variable))))
	}
	return scope.block(scope.around(append(list, body...))...)
}
