package lower

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"evloop/engine/internal/gojax"
	"evloop/engine/internal/syntax"
)

// source is the file that is being lowered, and where in it the walk stands. Each part of the lowering sees it.
type source struct {
	Options
	Result
	tree *syntax.Tree
	// fn is the innermost function, or the top level.
	fn *function
	// withDepth counts the enclosing with statements, in which a call by name may have a receiver.
	withDepth int
	// names counts the variables made up so far.
	names   int
	problem error
}

func (s *source) newName(stem string) string {
	s.names++
	return "%" + stem + strconv.Itoa(s.names)
}

// fail keeps only the first fault.
func (s *source) fail(position file.Idx, message, hint string) {
	if s.problem == nil {
		e := s.tree.File.ErrorAt(int(position)-1, message)
		e.Hint = hint
		s.problem = e
	}
}

// unsupported reports valid syntax that goja lacks.
func (s *source) unsupported(position file.Idx) {
	if s.problem == nil {
		e := s.tree.File.ErrorAt(int(position)-1, "Unsupported syntax")
		e.Unsupported = true
		s.problem = e
	}
}

// since2019 rejects a feature on a host that is too old for it.
func (s *source) since2019(position file.Idx, feature string) {
	if s.ES2018 && !s.Builtin {
		s.fail(position, "Unexpected token", "this host is too old for "+feature)
	}
}

// borrow points a built-in library's uses of Options.Borrowed at the hidden keys under which those built-ins are kept.
func (s *source) borrow() {
	names := slices.DeleteFunc(strings.Fields(s.Borrowed), func(name string) bool { return !strings.Contains(s.tree.File.Text, name) })
	if len(names) == 0 {
		return
	}
	visit(s.tree.Program.Body, func(node ast.Node) {
		name, _ := node.(*ast.Identifier)
		if dot, ok := node.(*ast.DotExpression); ok {
			name = &dot.Identifier
		} else if name == nil || name.Name != "globalThis" {
			return
		}
		if slices.Contains(names, name.Name.String()) {
			name.Name = gojax.HiddenPrefix + name.Name
		}
	})
}

// listNeeds finds what the engine must set up before the lowered code runs.
func (s *source) listNeeds() {
	names := map[string]bool{}
	visit(s.tree.Program.Body, func(node ast.Node) {
		switch n := node.(type) {
		case *ast.Identifier:
			if IsIntrinsic(n.Name) {
				names[string(n.Name)] = true
			}
		case *ast.RegExpLiteral:
			s.HasRegExp = true
		}
	})
	s.Intrinsics = slices.Sorted(maps.Keys(names))
}

// visit calls each for every node of a tree.
func visit[Root any](root Root, each func(ast.Node)) {
	syntax.Walk(root, func(part any) bool {
		if node, ok := part.(ast.Node); ok {
			each(node)
		}
		return true
	})
}
