package syntax

import (
	"reflect"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// Variables sorts a file's variables by name alone, whatever their scope.
type Variables struct {
	// Used is in source order. It leaves out the operands of typeof.
	Used []string
	// Declared also holds what is assigned to, as a variable or as a property of the global object.
	Declared map[string]bool
	// Detected holds the variables whose typeof is compared with something.
	Detected map[string]bool
}

// variables needs a tree with a wrapper.
func (t *Tree) variables() Variables {
	v := Variables{Declared: map[string]bool{}, Detected: map[string]bool{}}
	for _, imported := range t.Imports {
		v.Declared[imported.As] = true
	}
	Walk(t.Wrapper.Body, v.visit)
	return v
}

var declarationsType = reflect.TypeFor[[]*ast.VariableDeclaration]()

// Walk calls visit for each node under a root, and goes on into those for which it returns true.
func Walk[Root any](root Root, visit func(node any) bool) { walk(reflect.ValueOf(root), visit) }

// walk goes by reflection, since goja has no visitor. A list of declarations aliases nodes that are in the tree anyway.
func walk(node reflect.Value, visit func(node any) bool) {
	switch node.Kind() {
	case reflect.Pointer:
		if !node.IsNil() && node.CanInterface() && visit(node.Interface()) {
			walk(node.Elem(), visit)
		}
	case reflect.Interface:
		walk(node.Elem(), visit)
	case reflect.Slice:
		for i := 0; i < node.Len() && node.Type() != declarationsType; i++ {
			walk(node.Index(i), visit)
		}
	case reflect.Struct:
		for i := range node.NumField() {
			walk(node.Field(i), visit)
		}
	default:
	}
}

// visit reports whether to go on into the node. A property's name is an Identifier by value, so it never gets here.
func (v *Variables) visit(node any) bool {
	switch n := node.(type) {
	case *ast.Identifier:
		v.Used = append(v.Used, n.Name.String())
	case *ast.PropertyShort:
		v.Used = append(v.Used, n.Name.Name.String())
	case *ast.UnaryExpression:
		return typeofOperand(n) == ""
	case *ast.BinaryExpression:
		v.Detected[typeofOperand(n.Left)], v.Detected[typeofOperand(n.Right)] = true, true
	case *ast.Binding:
		v.declare(n.Target)
	case *ast.ForDeclaration:
		v.declare(n.Target)
	case *ast.CatchStatement:
		v.declare(n.Parameter)
	case *ast.ParameterList:
		v.declare(n.Rest)
	case *ast.FunctionLiteral:
		v.declare(n.Name)
	case *ast.ClassLiteral:
		v.declare(n.Name)
	case *ast.AssignExpression:
		v.assign(n.Left)
	}
	return true
}

func (v *Variables) declare(pattern ast.Expression) {
	for _, name := range PatternNames(pattern) {
		if name != nil {
			v.Declared[name.Name.String()] = true
		}
	}
}

func (v *Variables) assign(target ast.Expression) {
	v.declare(target)
	if member, ok := target.(*ast.DotExpression); ok {
		if holder, ok := member.Left.(*ast.Identifier); ok && slices.Contains([]string{"global", "globalThis"}, holder.Name.String()) {
			v.Declared[member.Identifier.Name.String()] = true
		}
	}
}

func typeofOperand(expression ast.Expression) string {
	if unary, ok := expression.(*ast.UnaryExpression); ok && unary.Operator == token.TYPEOF {
		if name, ok := unary.Operand.(*ast.Identifier); ok {
			return name.Name.String()
		}
	}
	return ""
}
