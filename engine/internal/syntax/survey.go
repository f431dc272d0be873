package syntax

import (
	"sync"

	"github.com/dop251/goja/ast"
)

// commonJS are the parameters with which a survey parses a file, since it will most often be compiled with them.
const commonJS = "exports,require,module,__filename,__dirname"

// A survey answers the questions that come before a file is compiled, when its goal is not yet known, and keeps its
// tree for Parse. Lowering rewrites a tree, so only the first Parse gets it, and no question reads it after that.
type survey struct {
	// file is without its types, unless err is set. It is copied for each parse.
	file File
	err  error

	parsed, moduleSyntax bool
	tree                 *Tree
}

type source struct{ path, text string }

var surveys = struct {
	sync.Mutex
	of map[source]*survey
}{of: map[source]*survey{}}

const mostSurveys = 256

// surveyOf needs the lock.
func surveyOf(path, text string) *survey {
	s := surveys.of[source{path, text}]
	if s == nil {
		if len(surveys.of) >= mostSurveys {
			clear(surveys.of)
		}
		s = &survey{}
		s.file, s.err = newFile(path, text)
		surveys.of[source{path, text}] = s
	}
	return s
}

// TypeScriptTransform is File.Transform, found without a parse.
func TypeScriptTransform(path, text string) string {
	if !isTypeScript(path) {
		return ""
	}
	surveys.Lock()
	defer surveys.Unlock()
	return surveyOf(path, text).file.Transform
}

// HasModuleSyntax reports whether what keeps a file from being CommonJS is the syntax of a module.
func HasModuleSyntax(path, text string) bool {
	surveys.Lock()
	defer surveys.Unlock()
	s := surveyOf(path, text)
	if !s.parsed {
		s.parse()
	}
	return s.moduleSyntax
}

// VariablesOf lists the variables of a file and the modules that it imports. One that does not parse has none.
func VariablesOf(path, text string) (Variables, []Request) {
	surveys.Lock()
	defer surveys.Unlock()
	s := surveyOf(path, text)
	if s.tree == nil {
		s.parse()
	}
	if s.tree == nil {
		return Variables{}, nil
	}
	return s.tree.variables(), s.tree.Requests
}

// parse tries CommonJS and then a module, as Node does.
func (s *survey) parse() {
	if s.parsed = true; s.err != nil {
		return
	}
	var problem, inModule *fault
	if s.tree, problem = parse(s.file, Function, commonJS); problem != nil {
		s.tree, inModule = parse(s.file, Module, "")
		s.moduleSyntax = s.file.blameAwait(problem, func() *fault { return inModule }).moduleSyntax
	}
}

// takeSurveyed returns what a survey has done of the work of Parse: the file, the tree too, or neither.
func takeSurveyed(path, text string, goal Goal, parameters string) (f *File, tree *Tree) {
	surveys.Lock()
	defer surveys.Unlock()
	s := surveys.of[source{path, text}]
	if s == nil || s.err != nil {
		return nil, nil
	}
	switch tree, s.tree = s.tree, nil; {
	case tree == nil:
	case tree.Goal == goal && (goal == Module || parameters == commonJS):
		return &s.file, tree
	case tree.Goal == Function && goal == Script && !returns(tree.Wrapper) && len(tree.Usings) == 0:
		tree.Program.Body, tree.Program.DeclarationList = tree.Wrapper.Body.List, tree.Wrapper.DeclarationList
		tree.Goal, tree.Wrapper = Script, nil
		return &s.file, tree
	}
	return &s.file, nil
}

// returns reports whether a function has a return of its own, which is all that the parser allows it and not a script.
func returns(function *ast.FunctionLiteral) (found bool) {
	Walk(function.Body, func(node any) bool {
		_, isReturn := node.(*ast.ReturnStatement)
		_, isExpression := node.(ast.Expression)
		found = found || isReturn
		return !isExpression
	})
	return found
}
