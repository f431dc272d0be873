// Package tests is what node:test needs of the engine: which test is asked for, where each is, and where its result goes.
package tests

import (
	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostnode/internal/cost"
)

// Exports is native/tests. An origin is opaque there.
func Exports(a *engine.Agent, chosen engine.TestChoice) web.Native {
	steps := 0
	return web.Native{
		"chosen": chosen.Name, "runsEarlier": chosen.WithEarlier,
		"here": func() *engine.Origin {
			a.Footprint.Accounted()
			return new(a.Here())
		},
		"spend": func(part string) {
			if a.Footprint.Accounted(); part == "setUp" {
				a.Spend(cost.TestSetUp)
			} else {
				a.Spend(cost.NextTestStep(&steps))
			}
		},
		"report": func(name string, origin *engine.Origin, status engine.TestStatus, isUnit bool, message string, thrown goja.Value) {
			a.Footprint.Accounted()
			a.Values.ReportTest(engine.Test{Name: name, Status: status, IsUnit: isUnit, Message: message}, *origin, thrown)
		},
		"noteReport": func() {
			a.Footprint.Accounted()
			a.Note("the report of node:test is evloop's short one, which comes last and has no durations")
		},
	}
}
