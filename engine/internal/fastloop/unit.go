// Package fastloop runs the loops and functions that only do arithmetic on numbers, without goja.
//
// Lowering translates each such piece of code to a Unit, and leaves a hook at the start of its body. Once the hook is
// hot, a Runner takes the values of the unit's variables, compiles it for their types, and runs whole iterations or a
// whole call on unboxed numbers. Whatever it cannot do, such as printing in a rare branch or leaving the loop, is an
// exit: the iteration or call is undone, and goja does it. So the fast path has no effect but the numbers it hands back.
package fastloop

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/dop251/goja/token"
)

// Unit is a loop or a function. It belongs to no agent.
type Unit struct {
	// ID is unique in the process, and must not reach a result.
	ID int64
	// Source is a function's text, and "" for a loop.
	Source string
	// Parameters and then Outer are what the hook offers to the Runner.
	Parameters []string
	Outer      []Variable

	offset int
	body   *node
	// locals counts the variables that the unit declares, parameters first.
	locals int
	inputs []input

	mu       sync.Mutex
	programs map[string]*program
}

// Variable is one that a unit uses and does not declare.
type Variable struct {
	Name    string
	Written bool
}

// input is an outer variable or a chain of its properties, such as Math.sqrt or task.size.
type input struct {
	outer      int
	properties []string
}

var lastID atomic.Int64

// Writes reports whether the unit assigns to an outer variable.
func (u *Unit) Writes(name string) bool {
	return slices.Contains(u.Outer, Variable{Name: name, Written: true})
}

func (u *Unit) writesInput(index int) bool {
	in := u.inputs[index]
	return len(in.properties) == 0 && u.Outer[in.outer].Written
}

// isUnconditional reports whether the unit is a loop with no test, or one that is always true.
func (u *Unit) isUnconditional() bool {
	if u.Source != "" {
		return false
	}
	test := u.body.parts[0]
	return (test.form == booleanNode || test.form == numberNode) && truthy(test.value)
}

// endsAt reports whether an if statement may hold the bound of the unit's loop, as in: if (++i > n) break.
func (u *Unit) endsAt(choice *node) bool {
	if u.Source != "" || !choice.parts[1].alwaysExits() && !choice.parts[2].alwaysExits() {
		return false
	}
	body := u.body.parts[2]
	return body == choice || slices.Contains(body.parts, choice)
}

// form says what a node is, and what its parts are.
type form uint8

const (
	exitNode form = iota
	numberNode
	booleanNode
	localNode
	inputNode
	assignNode    // variable, value
	postfixNode   // variable, assignment
	unaryNode     // operand
	binaryNode    // left, right
	logicalNode   // left, right
	choiceNode    // test, then, otherwise
	sequenceNode  // expressions
	callNode      // arguments; the callee is an input
	blockNode     // statements
	ifNode        // test, then, otherwise
	loopNode      // test, update, body
	breakableNode // statement
	breakNode
	continueNode
	returnNode // value, if any
)

// node is code whose names have been resolved.
type node struct {
	form     form
	operator token.Token
	value    float64
	// index is that of a local or an input.
	index int
	parts []*node
	// target is the statement that a break or continue refers to.
	target *node
}

func newNode(form form, parts ...*node) *node { return &node{form: form, parts: parts} }

func (n *node) contains(match func(*node) bool) bool {
	return match(n) || slices.ContainsFunc(n.parts, func(part *node) bool { return part.contains(match) })
}

func (n *node) has(form form) bool {
	return n.contains(func(part *node) bool { return part.form == form })
}

// alwaysExits spares code a hook that could never help.
func (n *node) alwaysExits() bool {
	switch n.form {
	case exitNode:
		return true
	case logicalNode, choiceNode, ifNode, loopNode:
		return n.parts[0].alwaysExits()
	case blockNode:
		for _, part := range n.parts {
			if part.alwaysExits() {
				return true
			}
			if part.has(returnNode) || part.has(continueNode) {
				break
			}
		}
		return false
	default:
		return slices.ContainsFunc(n.parts, (*node).alwaysExits)
	}
}
