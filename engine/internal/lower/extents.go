package lower

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
)

// Extent is where the text of a function lies, by offset.
type Extent struct {
	Start, End int
	// IsAssigned is set for a function that is assigned to a property. If it has no name, V8 infers one for stack
	// traces. InferredName is that, where the target is a plain path.
	IsAssigned   bool
	InferredName string
}

// extents notes where functions lie, and what V8 calls them in a stack.
type extents struct {
	*source
	// target is the latest property to which a function is assigned, and functionEnd is where that function ends.
	target      ast.Expression
	functionEnd file.Idx
}

// noteFunction records a function's extent, and gives it its text as the snippet has it.
func (x *extents) noteFunction(source *string, end file.Idx) {
	if *source == "" || x.Builtin {
		return
	}
	*source = x.tree.File.Unpatched(*source, end)
	extent := Extent{Start: int(end) - 1 - len(*source), End: int(end) - 1}
	if x.functionEnd == end {
		extent.IsAssigned, extent.InferredName = true, strings.Join(inferredPath(x.target), ".")
	}
	x.Extents = append(x.Extents, extent)
}

// shownAt is where V8 puts a call in a stack trace: at the name just before its parenthesis, or else at that.
func (x *extents) shownAt(call *ast.CallExpression) file.Idx {
	name, _ := call.Callee.(*ast.Identifier)
	switch callee := call.Callee.(type) {
	case *ast.SuperExpression:
		return callee.Idx
	case *ast.DotExpression:
		name = &callee.Identifier
	}
	if name == nil || isReservedWord(name.Name.String()) || strings.HasPrefix(x.tree.File.From(int(name.Idx1())-1), ")") {
		return call.LeftParenthesis
	}
	return name.Idx
}

func isReservedWord(name string) bool {
	keyword, _ := token.IsKeyword(name)
	return keyword != 0 && !token.IsId(keyword)
}

func (x *extents) noteAssignment(e *ast.AssignExpression) {
	switch e.Right.(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		if objectOf(e.Left) != nil {
			x.target, x.functionEnd = e.Left, e.Right.Idx1()
		}
	}
}

func inferredPath(target ast.Expression) []string {
	switch t := target.(type) {
	case *ast.Identifier:
		return []string{t.Name.String()}
	case *ast.DotExpression:
		if path := inferredPath(t.Left); path != nil {
			return slices.DeleteFunc(append(path, t.Identifier.Name.String()), func(name string) bool { return name == "prototype" })
		}
	}
	return nil
}
