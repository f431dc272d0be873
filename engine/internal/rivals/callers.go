package rivals

import (
	"slices"

	"evloop/engine/internal/trace"
)

// mostCallers is as many as a reader takes in.
const mostCallers = 4

// stackCache saves a walk of the stack for each access. The callers stay the same until a function is entered or left.
type stackCache struct {
	frames  func() []trace.Frame
	callers []trace.Frame
	// depth is 0 if nothing is held.
	depth, step int
}

func (c *stackCache) forget() { c.depth = 0 }

// moveTo is told where each watched instruction runs.
func (c *stackCache) moveTo(step, depth int) {
	if step != c.step || depth != c.depth {
		c.step, c.depth, c.callers = step, depth, nil
	}
}

func (c *stackCache) get() []trace.Frame {
	if c.callers == nil {
		c.callers = c.frames()
	}
	return c.callers
}

// callersOf gives the lines by which a step has come to a use, innermost first: those on the stack, and then those that
// were on it when the step and its ancestors were registered. The use may be nil.
func (l *Log) callersOf(s *step, use *access) (callers []trace.Frame) {
	named := []trace.Place{s.Place}
	add := func(stack []trace.Frame) {
		for _, frame := range stack {
			if len(callers) < mostCallers && !slices.Contains(named, frame.Place) {
				callers, named = append(callers, frame), append(named, frame.Place)
			}
		}
	}
	if use != nil && len(use.stack) > 0 {
		named = append(named, use.place)
		add(use.stack[1:])
	}
	for ; s != nil && len(callers) < mostCallers; s = s.parent {
		// The first frame is the await or the callback's own place, which has called nothing.
		if n := s.Registered.Number; n > 0 && len(l.registrations[n-1]) > 0 {
			add(l.registrations[n-1][1:])
		}
	}
	return callers
}
