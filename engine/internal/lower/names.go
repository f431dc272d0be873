package lower

import (
	"reflect"

	"github.com/dop251/goja/ast"
)

var (
	identifierType   = reflect.TypeFor[ast.Identifier]()
	stringType       = reflect.TypeFor[ast.StringLiteral]()
	declarationsType = reflect.TypeFor[[]*ast.VariableDeclaration]()
)

// longestName is longer than the name of any built-in.
const longestName = 32

// collectNames adds the variables, properties and short strings of a tree. goja has no visitor.
func collectNames(node reflect.Value, names map[string]bool) {
	switch node.Kind() {
	case reflect.Pointer, reflect.Interface:
		collectNames(node.Elem(), names)
	case reflect.Slice:
		// A list of declarations aliases nodes that are in the tree anyway.
		for i := 0; i < node.Len() && node.Type() != declarationsType; i++ {
			collectNames(node.Index(i), names)
		}
	case reflect.Struct:
		isName := node.Type() == identifierType || node.Type() == stringType
		for i := range node.NumField() {
			if field := node.Field(i); field.Kind() != reflect.String {
				collectNames(field, names)
			} else if isName && field.Len() <= longestName {
				names[field.String()] = true
			}
		}
	default:
	}
}
