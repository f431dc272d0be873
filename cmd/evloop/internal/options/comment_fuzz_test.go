package options

import (
	"slices"
	"testing"

	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/input"
	"evloop/engine"
)

// FuzzComment holds that no comment raises a limit, switches one off, or moves the root.
func FuzzComment(f *testing.F) {
	for _, text := range []string{
		"// evloop: --host=node-esm@20 --until=3s --prelude \"my helpers.js\" --format=json --queues",
		"#!/bin/sh\r\n/* a\r * evloop: --max-steps=1e3 --max-iterations 10 --max-output=1KiB --max-source=2kB */",
		"<!-- evloop: --click=#a > b --fill=[c=d]=e f --stub=/g=h.json@50ms --html=i.html -->",
		"'// evloop: --root=/'\n// evloop: --max-memory=64MiB --timeout=1s --max-schedules=5000 --jitter=1ms",
		"// evloop: --max-steps=0", "// evloop: --max-steps=1e30", "// evloop: --timeout=-1s", "// evloop: --root ..",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		options := ForRun()
		flags := pflag.NewFlagSet("run", pflag.ContinueOnError)
		options.bindShared(flags)
		snippet := input.Snippet{Source: engine.Source{Path: "/a.js", Text: text}, Name: "a.js"}
		if err := options.applyComment(snippet, flags, pflag.NewFlagSet("", pflag.ContinueOnError)); err != nil {
			return
		}
		l := options.limits
		if l.exceeds(Defaults().limits) || options.root != "" {
			t.Errorf("the limits are %+v, and the root is %q", l, options.root)
		}
		// The engine would take 0 for its default.
		if slices.Min(l.all()) <= 0 {
			t.Errorf("a limit is not positive: %+v", l)
		}
	})
}
