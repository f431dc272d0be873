package lower

import (
	"strings"

	"github.com/dop251/goja/ast"

	"evloop/engine/internal/syntax"
)

// listNeeds finds what the engine must set up before the lowered code runs.
func (s *source) listNeeds() {
	s.Intrinsics = map[string]bool{}
	visit(s.tree.Program.Body, func(node ast.Node) {
		switch n := node.(type) {
		case *ast.Identifier:
			if strings.HasPrefix(string(n.Name), "%") {
				s.Intrinsics[string(n.Name)] = true
			}
		case *ast.RegExpLiteral:
			s.HasRegExp = true
		}
	})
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
