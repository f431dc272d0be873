package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"evloop/engine"
)

const (
	timerAgainstImmediate = "setTimeout(() => console.log('timer'));\nsetImmediate(() => console.log('immediate'));"
	timersApart           = "setTimeout(() => console.log('late'), 100);\nsetTimeout(() => console.log('early'), 10);"
	timersSplitByALog     = "setTimeout(() => console.log('five'), 5);\nconsole.log('log');\nsetTimeout(() => console.log('one'), 1);"
)

func explore(t *testing.T, config engine.Config) engine.Exploration {
	t.Helper()
	return explorer(t, nodeHost(t, 24), config).Explore(engine.DefaultBounds())
}

func TestVerdicts(t *testing.T) {
	for code, want := range map[string]engine.Certainty{
		"process.nextTick(() => console.log('tick')); console.log('main');": engine.Fixed,
		timersApart:           engine.Fixed,
		timerAgainstImmediate: engine.Race,
		timersSplitByALog:     engine.TimingDependent,
		"setTimeout(() => console.log('timer'), process.pid % 100);": engine.Unknown,
		"require('child_process').execSync('true');":                 engine.Unknown,
	} {
		e := explorer(t, nodeHost(t, 24), snippet(code))
		for _, got := range []engine.Verdict{e.Verdict(engine.DefaultBounds()), e.Explore(engine.DefaultBounds()).Verdict} {
			varies := want == engine.Race || want == engine.TimingDependent
			if got.Certainty != want || (got.Other != nil) != varies || (got.Reason != "") != (want == engine.Unknown) {
				t.Errorf("%s\ngives %+v, want %s", code, got, want)
			}
			if varies && got.Other.Schedule == e.Result().Schedule {
				t.Errorf("%s\nhas its own run as the other one", code)
			}
		}
	}
}

func TestATimingVerdictShowsTheTextbookOrder(t *testing.T) {
	found := explore(t, snippet(timersSplitByALog))
	if got := orders(found.Outcomes[0], *found.Verdict.Textbook); !slices.Equal(got, []string{"log five one", "log one five"}) {
		t.Errorf("the typical and the textbook's orders are %q", got)
	}
}

func TestASearchThatIsCutShortIsNeverFixed(t *testing.T) {
	found := explorer(t, nodeHost(t, 24), snippet(timerAgainstImmediate)).Explore(engine.Bounds{MaxSchedules: 1})
	if found.Complete || found.Verdict.Certainty != engine.Unknown || !strings.Contains(found.Reason, "--max-schedules") {
		t.Errorf("got %+v", found)
	}
}

func TestTheMarginIsTheLeastJitterThatChangesTheOrder(t *testing.T) {
	e := explorer(t, nodeHost(t, 24), snippet(timersApart))
	breach := e.Verdict(engine.DefaultBounds()).Breach
	if breach == nil || !slices.Equal(breach.Output, []string{"late", "early"}) {
		t.Fatalf("the breach is %+v", breach)
	}
	for jitter, want := range map[time.Duration]int{breach.Stall - time.Millisecond: 1, breach.Stall: 2} {
		if got := len(e.Explore(engine.Bounds{Jitter: jitter}).Outcomes); got != want {
			t.Errorf("a jitter of %v gives %d outcomes, want %d", jitter, got, want)
		}
	}
}

func TestAnOrderThatNoStallChangesHasNoMargin(t *testing.T) {
	found := explore(t, snippet("setTimeout(() => console.log('early'), 10);\nsetTimeout(() => console.log('late'), 100);"))
	if found.Verdict.Certainty != engine.Fixed || found.Verdict.Breach != nil {
		t.Errorf("got %+v", found.Verdict)
	}
}

func TestUntilMergesRunsThatGotLessFar(t *testing.T) {
	const counter = "let n = 0;\nsetInterval(() => { console.log('tick', ++n); setImmediate(() => {}); }, 10);\n"
	for code, want := range map[string]int{counter: 1, counter + timerAgainstImmediate: 2} {
		config := snippet(code)
		config.Until = 35 * time.Millisecond
		found := explore(t, config)
		starts := map[string]bool{}
		for _, outcome := range found.Outcomes {
			starts[outcome.Output[0]] = true
		}
		if !found.Complete || len(starts) != want || want == 1 && len(found.Outcomes) != 1 {
			t.Errorf("%s\ngives %q %s", code, orders(found.Outcomes...), found.Reason)
		}
	}
}

func TestPrintedClockReadingsMakeNoOutcomes(t *testing.T) {
	const report = "const start = Date.now();\nconsole.log('start 1');\nconst report = (name) => () => console.log(name, Date.now() - start);\n"
	for code, want := range map[string]int{
		"setTimeout(report('timer'), 20);\nsetImmediate(() => {});":                       1,
		"setImmediate(() => { setTimeout(report('timer')); setImmediate(report('i')) });": 2,
	} {
		found := explore(t, snippet(report+code))
		if len(found.Outcomes) != want {
			t.Errorf("%s\ngives %q", code, orders(found.Outcomes...))
		}
		for _, outcome := range found.Outcomes {
			if !slices.Equal(outcome.ClockLines, []int{1, 2}[:want]) {
				t.Errorf("%q has readings in the lines %v", outcome.Output, outcome.ClockLines)
			}
		}
	}
}

func TestNumbersThatAreNoReadingsKeepOutcomesApart(t *testing.T) {
	found := explore(t, snippet("Date.now();\nsetTimeout(() => console.log(1));\nsetImmediate(() => console.log(2));"))
	if got := orders(found.Outcomes...); !slices.Equal(got, []string{"1 2", "2 1"}) {
		t.Errorf("got %q", got)
	}
}

func TestDatesInWholeSecondsAreComparedUnlessASecondsStartDecides(t *testing.T) {
	const code = "const now = () => Math.%s(Date.now() / 1000), start = now();\nsetTimeout(() => console.log(start + %d > now()), %d);"
	for _, c := range []struct {
		rounding        string
		seconds, waitMs int
		fixedAs         string
	}{
		{"floor", 60, 1500, "true"}, {"floor", 2, 500, "true"}, {"floor", 1, 2100, "false"}, {"ceil", 3, 1500, "true"}, {"round", 1, 2100, "false"},
		{"floor", 1, 10, ""}, {"floor", 2, 1500, ""}, {"ceil", 1, 900, ""}, {"round", 2, 1100, ""},
	} {
		found := explore(t, snippet(fmt.Sprintf(code, c.rounding, c.seconds, c.waitMs)))
		got := ""
		if found.Verdict.Certainty == engine.Fixed {
			got = found.Outcomes[0].Output[0]
		}
		if got != c.fixedAs {
			t.Errorf("%+v is %s with %q", c, found.Verdict.Certainty, orders(found.Outcomes...))
		}
	}
}

func TestAnOutcomeThatHangsOnAClockReadingIsNotFixed(t *testing.T) {
	const code = "const start = Date.now();\nconsole.log('start');\nconsole.log(Date.now() - start > 12 ? 'slow' : 'fast');"
	if found := explore(t, snippet(code)); found.Verdict.Certainty == engine.Fixed {
		t.Errorf("%q is fixed", orders(found.Outcomes...))
	}
}
