package lower

import (
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"evloop/engine/internal/gojax"
)

// borrow points a built-in library's uses of Options.Borrowed at the hidden keys under which those built-ins are kept.
func (l *lowerer) borrow() {
	names := slices.DeleteFunc(strings.Fields(l.Borrowed), func(name string) bool { return !strings.Contains(l.tree.File.Text, name) })
	if len(names) == 0 {
		return
	}
	visit(reflect.ValueOf(l.tree.Program.Body), func(node ast.Node) {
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
