package viewer

import (
	"evloop/cmd/evloop/internal/render"
	"evloop/engine"
)

// origin is what it takes to tell whether a step is folded.
type origin struct {
	step    *engine.Step
	entered *engine.Frame
}

// foldInternals marks the steps that the text of a trace folds, and gives the others that text's words.
func (t *tracer) foldInternals() {
	shows := map[int]bool{}
	for _, s := range t.Stops {
		if s.Kind == prints || s.Kind == reports || s.Kind == throws || s.Kind == changes {
			shows[s.Step] = true
		}
	}
	internals := render.Internals[int]{
		Hide: func(index int) { t.Steps[index].Folded = true },
		Show: func(index, cause, folded int) {
			s, from := &t.Steps[index], t.origins[index]
			own := render.InOwnTerms(*from.step, from.entered)
			if own == *from.step && folded == 0 {
				return
			}
			s.Own = &ownTerms{clip(own.Label, longestQuote), s.At, cause, folded}
			if own.Place != from.step.Place {
				s.Own.At = t.place(own.Place, own.Agent, own.Agent)
			}
		},
	}
	for index, from := range t.origins {
		internals.Add(index, from.step, from.entered != nil || shows[from.step.ID])
	}
	internals.Flush()
}
