package lower

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja/ast"

	"evloop/engine/internal/syntax"
)

// V8's error for a pattern tells null from undefined, and goja's does not. So the value of a parameter, of a loop or of
// a catch clause first goes to a variable, where a guard can see it.

// guardedSource checks the value in a variable for a pattern. text is V8's name for it, or "" if it goes by the value.
func (g *guards) guardedSource(pattern ast.Expression, variable, text string) ast.Expression {
	p := at(pattern.Idx0())
	if object, ok := pattern.(*ast.ObjectPattern); ok {
		return g.destructured(object, p.name(variable), text)
	}
	if text != "" {
		text += " is not iterable"
	}
	return p.intrinsic(Iterating, p.name(variable), p.text(text))
}

// destructured checks a value for an object pattern. If the first property has a default, V8 words the failure as
// that of reading it.
func (g *guards) destructured(pattern *ast.ObjectPattern, value ast.Expression, text string) ast.Expression {
	name, hasDefault := firstProperty(pattern)
	if name != "" && hasDefault && !g.ES2018 {
		return orElse(value, Nullish)
	}
	p := at(pattern.LeftBrace)
	return orElse(value, Destructure, p.text(name), p.text(text))
}

// guardParameters moves the parameters from the first pattern on into a rest parameter, where they keep their order
// and their scope. No array has the property "%", so each takes its default:
//
//	(a, {b}, c = 1)  becomes  (a, %p1, %p2 = undefined, ...{"%": {b} = %p1 ?? fail, "%": c = %p2 === undefined ? 1 : %p2})
func (g *guards) guardParameters(parameters *ast.ParameterList) {
	first := slices.IndexFunc(parameters.List, func(b *ast.Binding) bool { return is[ast.Pattern](b.Target) })
	if first < 0 || parameters.Rest != nil || g.Builtin {
		return
	}
	p := at(parameters.Opening)
	moved := &ast.ObjectPattern{LeftBrace: parameters.Opening, RightBrace: parameters.Closing}
	for i, parameter := range parameters.List[first:] {
		name, target := "%p"+strconv.Itoa(first+i), parameter.Target
		var value ast.Expression = p.name(name)
		if is[ast.Pattern](target) {
			text := ""
			if is[*ast.ObjectPattern](target) && parameter.Initializer != nil {
				text = strings.Repeat(intermediate, 3) // V8 prints the conditional that chooses the default.
			}
			value = g.guardedSource(target, name, text)
		}
		if parameter.Initializer != nil {
			value = &ast.ConditionalExpression{Test: p.isUndefined(p.name(name)), Consequent: named(parameter.Initializer, target), Alternate: value}
			parameter.Initializer = p.undefined()
		}
		parameter.Target = p.name(name)
		moved.Properties = append(moved.Properties, p.property("%", assign(target, value)))
	}
	parameters.Rest = moved
}

// named gives an anonymous function the name of the variable whose default it is.
func named(value, target ast.Expression) ast.Expression {
	p, name := at(value.Idx0()), targetName(target)
	if name == "" {
		return value
	}
	return p.dot(p.object(p.property(name, value)), name)
}

// guardLoopPattern moves the pattern that a for-of declares into the loop's body. It leaves one whose variables the
// source mentions, since there they must not exist yet.
func (g *guards) guardLoopPattern(s *ast.ForOfStatement) {
	declaration, ok := s.Into.(*ast.ForDeclaration)
	if !ok || !is[ast.Pattern](declaration.Target) || g.Builtin {
		return
	}
	names, isMentioned := syntax.PatternNames(declaration.Target), false
	visit(s.Source, func(node ast.Node) {
		if used, ok := node.(*ast.Identifier); ok {
			isMentioned = isMentioned || slices.ContainsFunc(names, func(name *ast.Identifier) bool { return name.Name == used.Name })
		}
	})
	if p, item := at(declaration.Idx), "%element"; !isMentioned {
		s.Body = p.block(bind(p, declaration, g.guardedSource(declaration.Target, item, ".for")), s.Body)
		s.Into = &ast.ForDeclaration{Idx: declaration.Idx, IsConst: true, Target: p.name(item)}
	}
}

// guardNested gives a pattern within another a default that throws V8's error for a missing value.
func (g *guards) guardNested(target ast.Expression) ast.Expression {
	switch pattern := target.(type) {
	case *ast.ObjectPattern:
		name, _ := firstProperty(pattern)
		if p := at(pattern.LeftBrace); !g.Builtin && name != "" {
			return assign(pattern, p.dot(p.intrinsic(Nullish, p.undefined()), name))
		}
	case *ast.ArrayPattern:
		if p := at(pattern.LeftBracket); !g.Builtin {
			return assign(pattern, p.intrinsic(Iterating, p.undefined(), p.text("")))
		}
	}
	return target
}

func firstProperty(pattern *ast.ObjectPattern) (name string, hasDefault bool) {
	if len(pattern.Properties) > 0 {
		switch p := pattern.Properties[0].(type) {
		case *ast.PropertyShort:
			return p.Name.Name.String(), p.Initializer != nil
		case *ast.PropertyKeyed:
			return keyName(p.Key), is[*ast.AssignExpression](p.Value)
		}
	}
	return "", false
}
