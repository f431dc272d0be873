package render

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"evloop/engine"
)

func runWithEffects(t *testing.T, format func(Options) Renderer, changes int) string {
	t.Helper()
	r := begin(format, Options{})
	r.step("timer", "printed")
	for i := range changes {
		r.Event(engine.Event{Effect: &engine.Effect{Step: 1, Kind: engine.Change, Text: fmt.Sprint("#p reads ", i)}})
	}
	r.Event(engine.Event{Effect: &engine.Effect{Step: 1, Kind: engine.Paint, Time: 16 * time.Millisecond, Text: "the user sees 120"}})
	return r.end(t, engine.Finished)
}

func TestTheTraceFoldsChangesAndShowsThePaint(t *testing.T) {
	text := runWithEffects(t, Trace, 1000)
	for _, want := range []string{"~ #p reads 0\n", "994 lines folded", "~ #p reads 999\n", "painted at 16 ms: the user sees 120\n"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestJSONKeepsEffectsOutOfTheOutput(t *testing.T) {
	want := `"output":["printed"],"effects":[{"kind":"change","text":"#p reads 0"},{"kind":"paint","time_ms":16,"text":"the user sees 120"}]`
	if text := runWithEffects(t, JSON, 1); !strings.Contains(text, want) {
		t.Errorf("no %s in\n%s", want, text)
	}
}
