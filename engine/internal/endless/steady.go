// Package endless proves that some small programs never end. Code is steady if it changes no variable, and does the same
// whenever it runs. A run never ends once only steady code can get a turn, and that always queues itself anew.
package endless

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"evloop/engine/internal/sched"
	"evloop/engine/internal/syntax"
)

// Steady is the steady code of a plain file.
type Steady struct {
	// functions holds by its text the queue from which each keeps running.
	functions map[string]string
	// loops holds by its offset whether each awaits.
	loops     map[int]bool
	usesFiles bool
}

const timerQueue = "timer"

// queues holds where each call puts its callback.
var queues = map[string]string{
	"process.nextTick": "nextTick", "queueMicrotask": sched.MicrotaskQueue, promiseThen: sched.MicrotaskQueue,
	"setImmediate": "immediate", "setTimeout": timerQueue,
}

const promiseThen = "Promise.resolve().then"

// Find takes a tree that has not been lowered. It returns nil if the file is not plain, or has no steady code.
func Find(tree *syntax.Tree) *Steady {
	s := &survey{isScript: tree.Wrapper == nil, bindings: map[string]int{}, functions: map[string]ast.Expression{}}
	top := &ast.BlockStatement{List: tree.Program.Body}
	if tree.Wrapper != nil {
		top = tree.Wrapper.Body
	}
	if s.enter(top, nil); !s.isPlain() || len(tree.Requests)+len(tree.Usings)+len(tree.ImportKeywords) > 0 {
		return nil
	}
	found := &Steady{functions: map[string]string{}, loops: map[int]bool{}, usesFiles: s.usesFiles}
	syntax.Walk(top, func(node any) bool {
		// One that only prints keeps running if it is an interval's.
		if text, rest, ok := effectsOf(node); ok && len(rest) == 0 {
			found.functions[text] = timerQueue
		}
		return true
	})
	for name, function := range s.functions {
		if s.bindings[name] == 1 {
			found.addIfRecurs(name, function)
		}
	}
	for _, loop := range s.loops {
		found.addIfSteady(loop, s.awaits)
	}
	if len(found.functions)+len(found.loops) == 0 {
		return nil
	}
	return found
}

// addIfRecurs takes a function that queues itself once, by its name or as () => name().
func (s *Steady) addIfRecurs(name string, function ast.Expression) {
	text, rest, _ := effectsOf(function)
	call := onlyCall(rest)
	if call == nil || len(call.ArgumentList) == 0 || !areConstant(call.ArgumentList[1:]) {
		return
	}
	callee, callback := pathOf(call.Callee), call.ArgumentList[0]
	// To return the promise makes a chain that grows until the memory is used up.
	if _, isReturned := rest[0].(*ast.ReturnStatement); queues[callee] == "" || isReturned && callee == promiseThen {
		return
	}
	if nameOf(callback) != name {
		wrapper, rest, _ := effectsOf(callback)
		if again := onlyCall(rest); again == nil || nameOf(again.Callee) != name || len(again.ArgumentList) > 0 {
			return
		}
		s.functions[wrapper] = queues[callee]
	}
	s.functions[text] = queues[callee]
}

// addIfSteady takes a loop that awaits only if nothing else does, so that a step which resumes can only be its own.
func (s *Steady) addIfSteady(loop ast.Statement, awaitsInFile int) {
	var test ast.Expression
	var body ast.Statement
	switch l := loop.(type) {
	case *ast.WhileStatement:
		test, body = l.Test, l.Body
	case *ast.ForStatement:
		if test, body = l.Test, l.Body; l.Update != nil {
			return
		}
	}
	if not, ok := test.(*ast.UnaryExpression); ok && not.Operator == token.NOT {
		test = not.Operand
	}
	if test != nil && nameOf(test) == "" && !isConstant(test) {
		return
	}
	if rest := withoutPrints(body); len(rest) == 0 || len(rest) == 1 && awaitsInFile == 1 && awaitsNothing(rest[0]) {
		s.loops[int(loop.Idx0())-1] = len(rest) == 1
	}
}

// effectsOf returns the text of an ordinary function without parameters, and what it does besides printing constants.
func effectsOf(function any) (text string, rest []ast.Statement, ok bool) {
	switch f := function.(type) {
	case *ast.FunctionLiteral:
		if !f.Async && !f.Generator && len(f.ParameterList.List) == 0 {
			return f.Source, withoutPrints(f.Body), true
		}
	case *ast.ArrowFunctionLiteral:
		if f.Async || len(f.ParameterList.List) > 0 {
			break
		}
		if concise, ok := f.Body.(*ast.ExpressionBody); ok {
			return f.Source, withoutPrints(&ast.ReturnStatement{Argument: concise.Expression}), true
		}
		return f.Source, withoutPrints(f.Body.(*ast.BlockStatement)), true
	}
	return "", nil, false
}

// withoutPrints keeps all that follows a return, which is then not steady.
func withoutPrints(body ast.Statement) (rest []ast.Statement) {
	list := []ast.Statement{body}
	if block, ok := body.(*ast.BlockStatement); ok {
		list = block.List
	}
	for i, statement := range list {
		if _, returns := statement.(*ast.ReturnStatement); returns && i < len(list)-1 {
			return append(rest, list[i:]...)
		}
		if _, isEmpty := statement.(*ast.EmptyStatement); !isEmpty && !printsConstant(statement) {
			rest = append(rest, statement)
		}
	}
	return rest
}

func printsConstant(statement ast.Statement) bool {
	call := onlyCall([]ast.Statement{statement})
	return call != nil && areConstant(call.ArgumentList) &&
		slices.Contains([]string{"console.log", "console.info", "console.warn", "console.error"}, pathOf(call.Callee))
}

// onlyCall returns nil unless the list is one statement that makes a call.
func onlyCall(list []ast.Statement) (call *ast.CallExpression) {
	if len(list) != 1 {
		return nil
	}
	switch s := list[0].(type) {
	case *ast.ExpressionStatement:
		call, _ = s.Expression.(*ast.CallExpression)
	case *ast.ReturnStatement:
		call, _ = s.Argument.(*ast.CallExpression)
	}
	return call
}

func awaitsNothing(statement ast.Statement) bool {
	if s, ok := statement.(*ast.ExpressionStatement); ok {
		await, ok := s.Expression.(*ast.AwaitExpression)
		return ok && (isConstant(await.Argument) || pathOf(await.Argument) == "Promise.resolve()")
	}
	return false
}

// pathOf spells a chain of names and calls without arguments. Any other part is "?".
func pathOf(expression ast.Expression) string {
	switch e := expression.(type) {
	case *ast.Identifier:
		return e.Name.String()
	case *ast.DotExpression:
		return pathOf(e.Left) + "." + e.Identifier.Name.String()
	case *ast.CallExpression:
		if len(e.ArgumentList) == 0 {
			return pathOf(e.Callee) + "()"
		}
	}
	return "?"
}

func areConstant(list []ast.Expression) bool {
	return !slices.ContainsFunc(list, func(e ast.Expression) bool { return !isConstant(e) })
}

func isConstant(expression ast.Expression) bool {
	switch e := expression.(type) {
	case *ast.StringLiteral, *ast.NumberLiteral, *ast.BooleanLiteral, *ast.NullLiteral:
		return true
	case *ast.TemplateLiteral:
		return e.Tag == nil && len(e.Expressions) == 0
	}
	return nameOf(expression) == "undefined"
}
