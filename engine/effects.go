package engine

import "time"

// EffectKind says what sort of thing an Effect is.
type EffectKind string

// The kinds of effect.
const (
	// Change is made by the running step, and nobody sees it until a Paint.
	Change EffectKind = "change"
	// Paint comes between two steps.
	Paint EffectKind = "paint"
)

// Effect is something visible that is no output, such as a change to a page. It is no part of an outcome.
type Effect struct {
	// Step is the step that is running or ran last, or 0.
	Step int        `json:"step"`
	Kind EffectKind `json:"kind"`
	// Time is set for a Paint.
	Time time.Duration `json:"time,omitempty"`
	// Text is one line for the reader.
	Text string `json:"text"`
}

// Show adds an effect to a trace that has steps, and fills in its Step.
func (a *agent) Show(effect Effect) {
	if a.run.config.Detail >= WithSteps {
		effect.Step = a.step
		a.run.record(Event{Effect: &effect, Stack: a.run.stack()})
	}
}
