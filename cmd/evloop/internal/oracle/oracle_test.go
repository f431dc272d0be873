package oracle

import (
	"context"
	"slices"
	"testing"

	"evloop/cmd/evloop/internal/expect"
	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/runner"
	"evloop/engine"
)

const race = "setTimeout(() => console.log('timeout')); setImmediate(() => console.log('immediate'))"

func requestFor(code string) runner.Request {
	return runner.Request{Config: engine.Config{Entry: engine.Source{Path: "/quiz.js", Text: code}}, Bounds: engine.DefaultBounds()}
}

// counting counts requests, each of which begins with one run of the typical order.
type counting struct{ requests int }

func (c *counting) Execute(ctx context.Context, request runner.Request, goal runner.Goal, to runner.Receiver) error {
	c.requests++
	return runner.InProcess{}.Execute(ctx, request, goal, to)
}

func TestWhyRunsTheTypicalOrderOnce(t *testing.T) {
	var count counting
	why, err := Oracle{Runner: &count}.Why(t.Context(), requestFor(race), "timeout", "immediate")
	if err != nil || why.Reversal.Possible != explain.Yes || count.requests != 1 {
		t.Errorf("got %+v and %v after %d requests", why.Reversal, err, count.requests)
	}
}

func TestCompareRunsTheTypicalOrderOnceOnEachHost(t *testing.T) {
	var count counting
	request := requestFor("process.nextTick(console.log, 1); Promise.resolve(2).then(console.log)")
	on := []hosts.Request{{Spec: hosts.Spec{Name: "node-cjs"}}, {Spec: hosts.Spec{Name: "node-esm"}}}
	compared, err := Oracle{Runner: &count}.Compare(t.Context(), request, input.Snippet{Source: request.Config.Entry}, on)
	if err != nil || compared.Difference == nil || compared.Difference.Sides[0].Explanation == nil || count.requests != len(on) {
		t.Errorf("got %+v and %v after %d requests", compared.Difference, err, count.requests)
	}
}

func TestAGuessIsGradedInProcess(t *testing.T) {
	ask, request := Oracle{Runner: runner.InProcess{}}, requestFor(race)
	found, err := ask.Solve(t.Context(), request, runner.Search)
	if err != nil {
		t.Fatal(err)
	}
	for answer, want := range map[string]Grade{"timeout immediate": Possible, "timeout": Wrong} {
		if guess, err := ask.Guess(t.Context(), request, found, expect.Guess([]string{answer})); err != nil || guess.Grade != want {
			t.Errorf("%q: got %s and %v, want %s", answer, guess.Grade, err, want)
		}
	}
}

func TestLinesThatDifferBesideAClockReadingAreNotTheSame(t *testing.T) {
	const code = "const start = Date.now(), done = (n) => console.log('job', n, 'took', Date.now() - start); setTimeout(done, 0, 1); setImmediate(done, 2)"
	why, err := Oracle{Runner: runner.InProcess{}}.Why(t.Context(), requestFor(code), "@1", "@2")
	if err != nil || why.Reversal.Possible == explain.Never {
		t.Errorf("got %+v and %v for lines that can swap", why.Reversal, err)
	}
}

func TestCancellingKeepsWhatWasPrinted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	request := requestFor("console.log('started'); for (let i = 0; ; i++) Math.random()")
	request.Config.Limits.Iterations = 1e15
	found, err := Oracle{Runner: runner.InProcess{}, Progress: func(runner.Progress) { cancel() }}.Explore(ctx, request)
	if err != nil || found.Reason != runner.Interrupted().Cause || !slices.Equal(found.Outcomes[0].Output, []string{"started"}) {
		t.Errorf("got %+v and %v", found, err)
	}
}

func TestCancellingKeepsEveryScheduleOfASearch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	const reached = 77
	outcomes := 0
	progress := func(p runner.Progress) {
		if outcomes = p.Outcomes; p.Schedules == reached {
			cancel()
		}
	}
	request := requestFor("for (let i = 0; i < 6; i++) require('fs').stat('/', () => console.log(i))")
	found, err := Oracle{Runner: runner.InProcess{}, Progress: progress}.Explore(ctx, request)
	if err != nil || found.Complete || found.Schedules != reached || len(found.Outcomes) != outcomes || outcomes < reached/2 || found.Verdict.Certainty != engine.Race {
		t.Errorf("got %d outcomes in %d schedules, %s and %v", len(found.Outcomes), found.Schedules, found.Verdict.Certainty, err)
	}
}
