package lower

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"evloop/engine/internal/syntax"
)

// Code for eval is a program that first moves into its caller's scope. goja's own eval only declares its variables there:
//
//	%enterScope(); { let eval = %gojaEval; eval("var a; function f() {}") } { f = function () {}; void 0; a = 1 }
//
// Strict code keeps them to itself, in a scope that it makes and then moves into:
//
//	%enterScope(); { let a, f; %keepScope(() => eval()) } %enterScope(); { f = function () {}; void 0; a = 1 }

// EvalCall is what the code of an eval inherits from the place that calls it.
type EvalCall struct {
	Direct, Strict bool
	inWith         bool
	// inAsyncArrow is set where goja has other arguments than the code should see.
	inAsyncArrow bool
}

// evalLowerer lowers both the calls of eval and the code that they run.
type evalLowerer struct {
	*source
	walk *lowerer
	// calls counts the direct ones so far.
	calls int
}

// directEval lowers a call of whatever is named eval. Its last argument hands the engine a way to the caller's this.
func (v *evalLowerer) directEval(e *ast.CallExpression) {
	v.calls++
	offset := int(e.LeftParenthesis) - 1
	site := v.Sites[offset]
	site.Eval = EvalCall{
		Direct: true, Strict: v.fn.strict, inWith: v.withDepth > 0,
		inAsyncArrow: v.fn.thunks != nil && v.fn.thunks.arrow || v.fn.inherits && v.EvalCall.inAsyncArrow,
	}
	v.Sites[offset] = site
	last := &e.ArgumentList[len(e.ArgumentList)-1]
	if isSpread(*last) {
		v.unsupported(e.LeftParenthesis) // Whether that is direct depends on the version of V8.
	}
	p := at(e.LeftParenthesis)
	*last = p.intrinsic(OfferThis, *last, p.arrow(v.walk.expression(p.this())))
}

// callersThis is a constant of the eval's, which holds the function that its caller offered.
const callersThis = "%callersThis"

// inherited lowers this, arguments or new.target where they are those of the eval's caller.
func (v *evalLowerer) inherited(e ast.Expression, kind thunkKind) ast.Expression {
	switch {
	case kind == thisThunk:
		return at(e.Idx0()).intrinsic(callersThis)
	case kind == newTargetThunk, v.EvalCall.inAsyncArrow:
		v.unsupported(e.Idx0())
	}
	return e
}

func (v *evalLowerer) evalCode() {
	program, call, p := v.tree.Program, v.EvalCall, at(1)
	v.fn = &function{strict: call.Strict || usesStrict(program.Body), inherits: call.Direct, isEval: true}
	if v.HasWith = call.inWith; call.inWith {
		v.withDepth++
	}
	var names []string
	for _, declaration := range program.DeclarationList {
		for _, name := range syntax.BindingNames(declaration.List) {
			names = append(names, name.Name.String())
		}
	}
	code := program.Body
	if !v.fn.strict {
		code = v.hoistBlockFunctions(code, nil, nil)
	}
	code, asyncFunctions := v.walk.statementsAndHoisted(code)
	var functions []ast.Statement
	var functionNames []string
	for i, statement := range code {
		if declaration, ok := statement.(*ast.FunctionDeclaration); ok {
			f, name := declaration.Function, declaration.Function.Name
			f.Name, functionNames = nil, append(functionNames, name.Name.String())
			functions = append(functions, do(assign(name, f)))
			// This clashes with a let of the same name, as the function would.
			code[i] = &ast.VariableStatement{Var: f.Function, List: []*ast.Binding{{Target: new(*name)}}}
		}
	}
	first := slices.Concat([]ast.Statement{p.constant(callersThis, p.intrinsic(OfferedThis))}, functions, asyncFunctions)
	program.Body = append(v.evalPrologue(p, names, functionNames), p.block(append(append(first, do(p.undefined())), code...)...))
	program.DeclarationList = nil
}

func (v *evalLowerer) evalPrologue(p at, variables, functions []string) (list []ast.Statement) {
	if v.fn.strict {
		list = append(list, do(p.text("use strict")))
	}
	if v.EvalCall.Direct {
		list = append(list, do(p.intrinsic(EnterScope)))
	}
	names := slices.Compact(slices.Sorted(slices.Values(slices.Concat(variables, functions))))
	switch {
	case len(names) == 0:
		return list
	case !v.fn.strict:
		return append(list, v.declareInCaller(p, variables, functions))
	}
	own := &ast.LexicalDeclaration{Idx: file.Idx(p), Token: token.LET}
	for _, name := range names {
		own.List = append(own.List, &ast.Binding{Target: p.name(name)})
	}
	return append(list, p.block(own, do(p.intrinsic(KeepScope, p.arrow(p.intrinsic("eval"))))), do(p.intrinsic(EnterScope)))
}

// declareInCaller throws if a let in between has one of the names.
func (s *source) declareInCaller(p at, variables, functions []string) *ast.BlockStatement {
	if slices.Contains(variables, "eval") || slices.Contains(functions, "eval") {
		s.unsupported(file.Idx(p))
	}
	var text strings.Builder
	for _, name := range variables {
		text.WriteString("var " + name + ";")
	}
	for _, name := range functions {
		text.WriteString("function " + name + "() {}")
	}
	return p.block(p.declare(token.LET, p.name("eval"), p.name(GojaEval)), do(p.intrinsic("eval", p.text(text.String()))))
}

// hoistInCaller declares the variable of a function in a block. If that clashes, the setter is left to do nothing.
func (s *source) hoistInCaller(p at, name, setter string) ast.Statement {
	giveUp := p.block(do(assign(p.name(setter), p.arrow(p.undefined()))))
	return &ast.TryStatement{Try: file.Idx(p), Body: s.declareInCaller(p, []string{name}, nil), Catch: &ast.CatchStatement{Catch: file.Idx(p), Body: giveUp}}
}
