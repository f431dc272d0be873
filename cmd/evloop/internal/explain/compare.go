package explain

import (
	"cmp"
	"regexp"
	"slices"
	"sync"

	"evloop/engine"
)

// Trial is what one host makes of a snippet.
type Trial struct {
	Host string
	// Rejection says why the host does not even start the snippet, such as a syntax error. The rest is then empty.
	Rejection string
	// Run is the typical run, and Found a search that begins with it.
	Run   *Run
	Found engine.Exploration
}

// Typical returns the host's order.
func (t Trial) Typical() *engine.Outcome {
	if len(t.Found.Outcomes) == 0 {
		return &engine.Outcome{}
	}
	return &t.Found.Outcomes[0]
}

// Comparison sets the orders of several hosts against each other.
type Comparison struct {
	Trials  []Trial
	Columns []Column
	// Difference is nil if the columns that have a whole order print the same.
	Difference *Difference
}

// Column is the hosts that agree in their typical order and its ending. The first speaks for all.
type Column struct {
	Trial
	Trials []Trial
	// Lacks is the complaint about a name that these hosts do not have and another does.
	Lacks string
}

// Whole reports whether the column's order is that of the whole snippet.
func (c Column) Whole() bool {
	return c.Rejection == "" && c.Typical().Status.IsAnswer() && c.Lacks == ""
}

// Hosts returns the names of the column's hosts.
func (c Column) Hosts() (names []string) {
	for _, trial := range c.Trials {
		names = append(names, trial.Host)
	}
	return names
}

// Compare merges the hosts that agree, and explains the earliest difference between the others.
func Compare(trials []Trial) Comparison {
	// A name that no host knows is a fault of the snippet's.
	someoneHasAll := slices.ContainsFunc(trials, func(t Trial) bool { return t.Rejection == "" && t.Run.Missing == "" })
	var columns []Column
	for _, trial := range trials {
		column := Column{Trial: trial, Trials: []Trial{trial}}
		if someoneHasAll && trial.Rejection == "" {
			column.Lacks = trial.Run.Missing
		}
		if i := slices.IndexFunc(columns, column.agrees); i >= 0 {
			columns[i].Trials = append(columns[i].Trials, trial)
		} else {
			columns = append(columns, column)
		}
	}
	return Comparison{trials, columns, earliestDifference(columns)}
}

func (c Column) agrees(other Column) bool {
	a, b := c.Typical(), other.Typical()
	return c.Rejection == other.Rejection && c.Lacks == other.Lacks && a.Cause == b.Cause && a.Status == b.Status && sameOutcome(a, b)
}

func sameOutcome(a, b *engine.Outcome) bool { return a.EndsLike(b) && FirstDifference(a, b) < 0 }

var complaint = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`ReferenceError: (\S+ is not defined)|TypeError: (\S+ is not a (?:function|constructor))|(Cannot find module '[^'\n]*')`)
})

// missingName finds a want of a global, a method or a module in a host's report of an uncaught error.
func missingName(report string) string {
	if match := complaint().FindStringSubmatch(report); match != nil {
		return cmp.Or(match[1:]...)
	}
	return ""
}

// Difference is the first line at which the orders of two columns part.
type Difference struct {
	// Index counts the output's lines from 0.
	Index int
	Sides [2]Side
}

// Side is one half of a Difference.
type Side struct {
	Column
	// Line is what this side prints there, or nil if its output has ended.
	Line *string
	// Explanation says why this side prints its own line before the other's. It is nil if it does not print both.
	Explanation *Explanation
	// Either, if set, is an outcome of this side that has the other's whole order.
	Either *engine.Outcome
}

func earliestDifference(columns []Column) (earliest *Difference) {
	for i, a := range columns {
		for _, b := range columns[i+1:] {
			if d := differ(a, b); d != nil && (earliest == nil || d.Index < earliest.Index) {
				earliest = d
			}
		}
	}
	return earliest
}

func differ(a, b Column) *Difference {
	index := FirstDifference(a.Typical(), b.Typical())
	if index < 0 || a.Rejection != "" || b.Rejection != "" {
		return nil
	}
	d := &Difference{index, [2]Side{a.against(b.Typical(), index), b.against(a.Typical(), index)}}
	// Where a side did not get through the snippet, only two lines that swap places say something about its loop.
	if swapped := d.Sides[0].Explanation != nil && d.Sides[1].Explanation != nil; !swapped && (!a.Whole() || !b.Whole()) {
		return nil
	}
	return d
}

func (c Column) against(other *engine.Outcome, index int) Side {
	side := Side{Column: c}
	if i := slices.IndexFunc(c.Found.Outcomes, func(o engine.Outcome) bool { return sameOutcome(&o, other) }); i >= 0 {
		side.Either = &c.Found.Outcomes[i]
	}
	if own := c.Typical().Output; index < len(own) {
		side.Line = &own[index]
	}
	if index < len(other.Output) {
		wanted := other.Output[index]
		if IsApproximate(other, index) {
			wanted = withoutNumbers(wanted)
		}
		if e, ok := c.Run.WhyNot(index, wanted); ok {
			side.Explanation = &e
		}
	}
	return side
}
