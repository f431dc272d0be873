package lower

import (
	"reflect"
	"strings"

	"github.com/dop251/goja/ast"
)

// listNeeds finds what the engine must set up before the lowered code runs.
func (s *source) listNeeds() {
	s.Intrinsics = map[string]bool{}
	visit(reflect.ValueOf(s.tree.Program.Body), func(node ast.Node) {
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

// visit calls each for every node of a tree. goja has no visitor.
func visit(value reflect.Value, each func(ast.Node)) {
	switch value.Kind() {
	case reflect.Pointer:
		if node, ok := reflect.TypeAssert[ast.Node](value); ok && !value.IsNil() {
			each(node)
		}
		visit(value.Elem(), each)
	case reflect.Interface:
		visit(value.Elem(), each)
	case reflect.Slice:
		// A list of declarations aliases nodes that are in the tree anyway.
		for i := 0; i < value.Len() && value.Type() != reflect.TypeFor[[]*ast.VariableDeclaration](); i++ {
			visit(value.Index(i), each)
		}
	case reflect.Struct:
		for i := range value.NumField() {
			visit(value.Field(i), each)
		}
	default:
	}
}
