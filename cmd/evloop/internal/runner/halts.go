package runner

import (
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// OutOfTime is the halt of a request that has taken more than Wall.
func (b Backstops) OutOfTime() *Halt {
	wall := units.Duration(b.Wall) + " of real time (--timeout)"
	return &Halt{
		Status: engine.Limit, Cause: "The run took more than " + wall + ". If it never ends, --until=5s makes its start a full answer.",
		Reason: "the search took more than " + wall,
	}
}
