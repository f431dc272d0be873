package rivals

import (
	"slices"

	"evloop/engine/internal/trace"
)

// Race is two callbacks in the order of one outcome. The typical run has them the other way round, or lacks the first.
type Race struct {
	First, Second Rival
	// Shared is what the code calls the variable, property or collection that both use. It is empty if none is known.
	Shared string
	// StaleRead, if known, is where the code that leads to Second's write has read what is shared, before First changed it.
	// That is a lost update.
	StaleRead trace.Place
}

// Rival is one of those callbacks.
type Rival struct {
	Label string
	// Place is in the user's own code: where the callback was registered, or the await that it resumes.
	Place trace.Place
	// Callers are the nearest few calls that have led to it, also across awaits, innermost first.
	Callers []trace.Frame
	// Use is where it uses what is shared, and Writes says that it changes it there.
	Use    trace.Place
	Writes bool
}

func (c *comparison) rival(s *step, use *access) Rival {
	own, _ := c.logsOf(s)
	r := Rival{Label: s.Label, Place: s.Place, Callers: own.callersOf(s, use)}
	if use != nil {
		r.Use, r.Writes = use.place, use.writes
	}
	return r
}

func (c *comparison) between(first, second *step) *Race {
	return &Race{First: c.rival(first, nil), Second: c.rival(second, nil)}
}

// over takes the name from where goja's position is exact: the read of a variable, but the write of a property.
func (c *comparison) over(first, second, read *access) *Race {
	race := &Race{First: c.rival(first.step, first), Second: c.rival(second.step, second), Shared: second.name}
	if first.writes {
		race.Shared = first.name
	}
	if race.Shared == "" || read.at.object == nil && read.at.key == "" {
		race.Shared = read.name
	}
	if first.writes && second.writes {
		race.StaleRead = c.staleRead(first, second)
	}
	return race
}

// staleRead looks among the causes of the second of two writes, in the run that has them in that order.
func (c *comparison) staleRead(first, second *access) trace.Place {
	overtaking, overtaken := c.other.byKey[first.step.key], c.other.byKey[second.step.key]
	if overtaking == nil || overtaken == nil || second.index >= len(overtaken.accesses) || overtaken.accesses[second.index].id != second.id {
		return trace.Place{}
	}
	shared := overtaken.accesses[second.index].at
	for s := overtaken; s != nil; s = s.cause {
		for _, read := range slices.Backward(s.accesses) {
			if read.reads && read.at == shared && (s != overtaken || read.index <= second.index) {
				if s.ID < overtaking.ID {
					return read.place
				}
				return trace.Place{}
			}
		}
	}
	return trace.Place{}
}
