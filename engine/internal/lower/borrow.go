package lower

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"evloop/engine/internal/gojax"
)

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
