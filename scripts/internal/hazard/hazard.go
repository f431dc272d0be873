// Package hazard holds pieces of JavaScript that a model of the loop easily gets wrong: heavy built-ins, and
// built-ins that are reached by computed names. The generators of random programs arrange them.
//
// The pieces expect the global object in a variable named root.
package hazard

import (
	"math/rand/v2"
	"slices"
)

// Browser stands in for a version of Node where the code is for a browser.
const Browser = 0

// Limit says which runtimes can run a piece. Its zero value allows all.
type Limit struct {
	// Since is the first version of Node.
	Since    int
	NodeOnly bool
}

// Allows takes a major version of Node, or Browser.
func (l Limit) Allows(node int) bool {
	if node == Browser {
		return !l.NodeOnly
	}
	return node >= l.Since
}

// Pick chooses among equals.
func Pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// PickFor chooses among the pieces that a runtime can run.
func PickFor[T interface{ Allows(int) bool }](random *rand.Rand, node int, pieces []T) T {
	return Pick(random, slices.DeleteFunc(slices.Clone(pieces), func(piece T) bool { return !piece.Allows(node) })...)
}
