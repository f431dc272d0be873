package syntax

import (
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"evloop/engine/internal/syntax/skim"
)

// Using is a using or await using declaration.
type Using struct {
	Awaits bool
	// Name is the position of its first variable.
	Name file.Idx
}

// patchUsings turns each declaration into a const.
func (p *clausePatcher) patchUsings(usings []skim.Using) {
	prefix := p.tree.File.prefix
	p.tree.Usings = map[file.Idx]Using{}
	for _, using := range usings {
		copy(p.text[prefix+using.Start:prefix+using.End], "const"+strings.Repeat(" ", using.End-using.Start))
		p.tree.Usings[file.Idx(prefix+using.Start+1)] = Using{using.Awaits, file.Idx(prefix + using.Name + 1)}
	}
}

// UsingAt finds what a statement or the head of a loop stands for.
func (t *Tree) UsingAt(node any) (using Using, found bool) {
	switch declaration := node.(type) {
	case *ast.LexicalDeclaration:
		using, found = t.Usings[declaration.Idx]
	case *ast.ForDeclaration:
		using, found = t.Usings[declaration.Idx]
	}
	return using, found
}

// IsUsing reports whether UsingAt finds one.
func (t *Tree) IsUsing(node any) bool {
	_, found := t.UsingAt(node)
	return found
}

// usingChecker finds the early errors that a const in the same place does not have.
type usingChecker struct {
	*Tree
	problem *fault
}

func (t *Tree) checkUsings() *fault {
	if len(t.Usings) == 0 {
		return nil
	}
	c := &usingChecker{Tree: t}
	if t.Wrapper == nil {
		c.forbid(t.Program.Body...)
		c.checkCode(t.Program.Body, false, true)
	} else {
		c.checkCode(t.Wrapper.Body.List, t.Wrapper.Async, true)
	}
	return c.problem
}

func (c *usingChecker) fail(position file.Idx, message string, moduleSyntax bool) {
	if c.problem == nil {
		c.problem = &fault{int(position) - 1, message, true, moduleSyntax}
	}
}

// forbid is for statements in no block of their own, where using is only a name.
func (c *usingChecker) forbid(list ...ast.Statement) {
	for _, statement := range list {
		if using, found := c.UsingAt(statement); found {
			c.fail(using.Name, "Unexpected identifier '"+c.File.IdentifierAt(int(using.Name)-1)+"'", using.Awaits && c.Goal == Script)
		}
	}
}

// checkCode is for the statements of one function, or of the top level.
func (c *usingChecker) checkCode(code any, isAsync, isTopLevel bool) {
	Walk(code, func(node any) bool {
		switch n := node.(type) {
		case *ast.FunctionLiteral:
			c.checkCode([]any{n.ParameterList, n.Body}, n.Async, false)
			return false
		case *ast.ArrowFunctionLiteral:
			c.checkCode([]any{n.ParameterList, n.Body}, n.Async, false)
			return false
		case *ast.ClassStaticBlock:
			c.checkCode(n.Block, false, false)
			return false
		case *ast.CaseStatement:
			c.forbid(n.Consequent...)
		case *ast.LabelledStatement:
			c.forbid(n.Statement)
		case *ast.ForInStatement:
			if c.IsUsing(n.Into) {
				c.fail(n.Into.Idx0(), "Invalid 'using' in for-in loop", false)
			}
		case *ast.ForLoopInitializerLexicalDecl:
			node = &n.LexicalDeclaration
		}
		if using, found := c.UsingAt(node); found {
			if using.Awaits && !isAsync {
				c.fail(node.(ast.Node).Idx0(), misplacedAwait, isTopLevel)
			}
			if declaration, ok := node.(*ast.LexicalDeclaration); ok {
				c.checkBindings(declaration.List)
			}
		}
		return true
	})
}

func (c *usingChecker) checkBindings(bindings []*ast.Binding) {
	for _, binding := range bindings {
		if _, isName := binding.Target.(*ast.Identifier); !isName || binding.Initializer == nil {
			c.fail(binding.Target.Idx0(), "Missing initializer in using declaration", false)
		}
	}
}
