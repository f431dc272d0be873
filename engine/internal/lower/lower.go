// Package lower rewrites goja's syntax tree so that the engine controls what goja would hide.
//
// Async functions become generators that the engine drives. Loops and calls report to the virtual
// clock. Property reads and iterations get V8's errors. Sloppy-mode block functions are hoisted. A scope
// with using gets a finally clause.
// New nodes keep the position of the code that they stand for.
package lower

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"evloop/engine/internal/fastloop"
	"evloop/engine/internal/syntax"
)

// Options say how a file is lowered.
type Options struct {
	// Builtin is set for the engine's own libraries, which need only their async syntax lowered.
	Builtin bool
	// Borrowed names the built-ins that such a library uses although the host lacks them.
	Borrowed string
	// Audited has the code report what it looks at. See audit.go.
	Audited bool
	// ES2018 rejects the syntax that came later.
	ES2018 bool
	// LacksUsing rejects declarations of resources, and NamesTokens says how that is worded.
	LacksUsing, NamesTokens bool
	UsingQuirks             UsingQuirks
	// RejectsStrictCallTargets makes "f() = 1" an early error in strict code, as it is in Firefox.
	RejectsStrictCallTargets bool
	// ExposeDeclarations makes a Function return its top-level variables, as {name: [get, set]}.
	ExposeDeclarations bool
	// NodeEnv is as in a Source.
	NodeEnv string
	// EvalCall is for the goal Eval.
	EvalCall EvalCall
}

// Result is what the engine needs to know about lowered code.
type Result struct {
	// HasWith says that some of the code runs in a with statement, whose object must not see the names that are made up here.
	HasWith bool
	// Sites describes the places at which goja can raise an error, by their offset.
	Sites   map[int]Site
	Extents []Extent
	// PrivateMethods holds the private names that are those of a method or an accessor in some class.
	PrivateMethods map[string]bool
	ClassNames     map[string]bool
	// Resources holds the names that some using declares.
	Resources     map[string]bool
	TopLevelAwait bool
	// Intrinsics names those that the code uses, and HasRegExp says whether it has such a literal.
	Intrinsics []string
	HasRegExp  bool
	// Units holds the code that has a hook for the fast path, by ID, and Functions holds the functions among it by their text.
	Units     map[int64]*fastloop.Unit
	Functions map[string]*fastloop.Unit
}

// SiteKind says what the code at a Site does.
type SiteKind string

// The kinds of site.
const (
	CallSite       SiteKind = "call"
	SuperSite      SiteKind = "super"
	NewSite        SiteKind = "new"
	AssignmentSite SiteKind = "assignment"
)

// Site is a place whose errors need more than goja knows.
type Site struct {
	Kind SiteKind
	// Text is the callee as V8 prints it, or the property assigned.
	Text string
	// Offset is where V8 puts the site in a stack trace.
	Offset int
	// KeepsArgument is set for a call that leaves a value in Argument, and LacksArgument for one that has none to leave.
	KeepsArgument, LacksArgument bool
	// Eval is set for a call of the name eval.
	Eval EvalCall
}

// lowerer walks the tree, and hands each node to the parts that rewrite or check it.
type lowerer struct {
	*source
	// imports and exported hold the names of a module's variables.
	imports, exported map[string]bool
	// newTargets counts the mentions of new.target so far.
	newTargets int
	// assigned counts the assignments to each variable name so far.
	assigned map[string]int
	clock    clockUse

	async   asyncLowerer
	eval    evalLowerer
	usings  usingLowerer
	errors  earlyErrors
	guards  guards
	weigher weigher
	auditor auditor
	extents extents
}

// Lower rewrites the tree in place. An error is a *syntax.Error.
//
// A Function then evaluates to its wrapper. A Module evaluates to a function that takes the scope
// of its imports and returns a generator function: the first yield gives getters for Exports,
// and the rest is the body.
func Lower(tree *syntax.Tree, options Options) (Result, error) {
	result := Result{
		Sites: map[int]Site{}, PrivateMethods: map[string]bool{}, ClassNames: map[string]bool{}, Resources: map[string]bool{},
		Units: map[int64]*fastloop.Unit{}, Functions: map[string]*fastloop.Unit{},
	}
	s := &source{Options: options, Result: result, tree: tree, fn: &function{}}
	l := &lowerer{
		source: s, assigned: map[string]int{}, clock: clockUse{fromClock: map[string]bool{}},
		errors: earlyErrors{s}, guards: guards{s}, weigher: weigher{source: s}, auditor: auditor{source: s}, extents: extents{source: s},
	}
	l.async, l.eval = asyncLowerer{source: s, walk: l}, evalLowerer{source: s, walk: l}
	l.usings = usingLowerer{source: s, walk: l}
	l.usings.rejectOnOldHosts()
	switch tree.Goal {
	case syntax.Script:
		l.fn.strict = usesStrict(tree.Program.Body)
		tree.Program.Body = l.body(tree.Program.Body, nil, &tree.Program.DeclarationList)
	case syntax.Eval:
		l.eval.evalCode()
	case syntax.Function:
		if options.ExposeDeclarations {
			exposeDeclarations(tree)
		}
		l.plainFunction(tree.Wrapper)
	case syntax.Module:
		l.module()
	}
	l.borrow()
	l.listNeeds()
	return l.Result, l.problem
}

func (l *lowerer) module() {
	tree, wrapper := l.tree, l.tree.Wrapper
	p := at(wrapper.Function)
	l.imports, l.exported = map[string]bool{}, map[string]bool{}
	for _, export := range tree.Exports {
		l.exported[export.Local] = true
	}
	for _, entry := range tree.Imports {
		l.imports[entry.As] = true
	}
	// A getter that is called too early fails at the declaration, where the error finds the name.
	declared := map[string]file.Idx{}
	for _, name := range tree.TopLevelIdentifiers() {
		declared[name.Name.String()] = name.Idx
	}
	l.fn = &function{async: true, strict: true, module: true}
	statements, hoisted := l.statementsAndHoisted(wrapper.Body.List)
	resources := l.usings.scopeOfModule(statements, l.exported)
	l.TopLevelAwait = l.fn.awaits
	if l.newTargets > 0 {
		l.fail(wrapper.Body.LeftBrace, "new.target expression is not allowed here", "")
	}

	getters := make([]ast.Expression, len(tree.Exports))
	for i, export := range tree.Exports {
		getters[i] = p.arrow(at(declared[export.Local]).name(export.Local))
	}
	hoisted = append(hoisted, do(&ast.YieldExpression{Yield: wrapper.Function, Argument: p.array(getters)}))
	wrapper.Body.List = resources.around(prepend(statements, hoisted...))
	wrapper.Async, wrapper.Generator = false, true

	// Imports are accessors on a with scope, which keeps them live without any analysis of shadowing.
	link := p.returns(wrapper)
	if len(tree.Imports) > 0 {
		link = &ast.WithStatement{With: wrapper.Function, Object: p.name("%imports"), Body: link}
	}
	tree.Program.Body = []ast.Statement{do(&ast.FunctionLiteral{
		Function: wrapper.Function, ParameterList: p.parameters("%imports"), Body: p.block(link),
	})}
}

func exposeDeclarations(tree *syntax.Tree) {
	p := at(tree.Wrapper.Body.RightBrace)
	var variables []ast.Property
	for _, name := range tree.TopLevelNames() {
		accessors := []ast.Expression{p.arrow(p.name(name)), p.arrow(assign(p.name(name), p.name("%value")), "%value")}
		variables = append(variables, p.property(name, p.array(accessors)))
	}
	tree.Wrapper.Body.List = append(tree.Wrapper.Body.List, p.returns(p.object(variables...)))
}
