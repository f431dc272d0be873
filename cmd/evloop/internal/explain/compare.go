package explain

import (
	"slices"
	"strings"

	"evloop/engine"
)

// Column is what one or more hosts make of a snippet.
type Column struct {
	Hosts []string
	// Rejection says why the hosts do not even start the snippet, such as a syntax error. Found is then empty.
	Rejection string
	Found     engine.Exploration
	// Lacking means that the hosts lack the syntax or an API of the snippet, so their order says nothing.
	Lacking bool
}

// Typical returns the column's order.
func (c Column) Typical() engine.Outcome {
	if len(c.Found.Outcomes) == 0 {
		return engine.Outcome{}
	}
	return c.Found.Outcomes[0]
}

// Answered reports whether the snippet ran to an end.
func (c Column) Answered() bool {
	status := c.Typical().Status
	return c.Rejection == "" && status != engine.Refused && status != engine.Limit
}

// Merge joins the columns that agree in order, ending and verdict, and marks those that lack something.
func Merge(columns []Column) (merged []Column) {
	for _, column := range columns {
		if i := slices.IndexFunc(merged, column.agrees); i >= 0 {
			merged[i].Hosts = append(merged[i].Hosts, column.Hosts...)
		} else {
			merged = append(merged, column)
		}
	}
	// A name that no host knows is a fault of the snippet's.
	someoneHasAll := slices.ContainsFunc(merged, func(c Column) bool { return c.Answered() && !c.missesName() })
	for i, c := range merged {
		merged[i].Lacking = c.Rejection != "" || c.Typical().Status == engine.Refused || someoneHasAll && c.missesName()
	}
	return merged
}

func (c Column) agrees(other Column) bool {
	a, b := c.Typical(), other.Typical()
	return c.Rejection == other.Rejection && c.Found.Verdict.Certainty == other.Found.Verdict.Certainty &&
		a.Cause == b.Cause && a.Status == b.Status && sameOutcome(a, b)
}

func sameOutcome(a, b engine.Outcome) bool {
	return a.Exit == b.Exit && slices.Equal(Comparable(a), Comparable(b))
}

// missesName reports whether the run crashed for want of a global, a method or a module.
func (c Column) missesName() bool {
	cause := c.Typical().Cause
	has := func(text string) bool { return strings.Contains(cause, text) }
	return c.Typical().Status == engine.Crashed && (has("ReferenceError: ") && has(" is not defined") ||
		has("TypeError: ") && (has(" is not a function") || has(" is not a constructor")) || has("Cannot find module "))
}

// Difference is the first line at which the orders of two columns part.
type Difference struct {
	// Index counts the output's lines from 0.
	Index int
	Sides [2]Side
}

// Side is one half of a Difference.
type Side struct {
	Column Column
	// Explanation says why this side prints its own line before the other's. It is nil if it does not print both.
	Explanation *Explanation
	// Either means that this side can also print the other's whole order.
	Either bool
}

// Line returns what a side prints at the difference, or false if its output has ended.
func (d Difference) Line(side int) (string, bool) {
	if output := d.Sides[side].Column.Typical().Output; d.Index < len(output) {
		return output[d.Index], true
	}
	return "", false
}

// Differ finds the earliest difference among the columns that have an order, or returns nil if there is none.
// It calls record for the typical run of a host whose order needs explaining.
func Differ(columns []Column, record func(host string) (*Run, error)) (*Difference, error) {
	ordered := slices.DeleteFunc(slices.Clone(columns), func(c Column) bool { return c.Lacking || !c.Answered() })
	var d *Difference
	for i := 1; i < len(ordered); i++ {
		index := FirstDifference(Comparable(ordered[0].Typical()), Comparable(ordered[i].Typical()))
		if index >= 0 && (d == nil || index < d.Index) {
			d = &Difference{Index: index, Sides: [2]Side{{Column: ordered[0]}, {Column: ordered[i]}}}
		}
	}
	if d == nil {
		return nil, nil
	}
	for i := range d.Sides {
		side, other := &d.Sides[i], d.Sides[1-i].Column.Typical()
		side.Either = slices.ContainsFunc(side.Column.Found.Outcomes, func(o engine.Outcome) bool { return sameOutcome(o, other) })
		if d.Index >= len(other.Output) {
			continue
		}
		run, err := record(side.Column.Hosts[0])
		if err != nil {
			return nil, err
		}
		if e, ok := run.WhyNot(d.Index, Comparable(other)[d.Index]); ok {
			side.Explanation = &e
		}
	}
	return d, nil
}
