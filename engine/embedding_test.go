package engine_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"evloop/engine"
	"evloop/hostnode"
)

func TestAContextEndsARun(t *testing.T) {
	for name, text := range map[string]string{
		"a loop":         "console.log('start'); for (const list = []; ; ) list.pop()",
		"a numeric loop": "console.log('start'); let x = 0; for (let i = 0; i < 1e15; i++) x += i",
		"microtasks":     "console.log('start'); (async () => { for (;;) await 0 })()",
		"an interval":    "console.log('start'); setInterval(() => {})",
		"a worker":       "new (require('worker_threads').Worker)('setInterval(() => {})', { eval: true }); console.log('start')",
	} {
		ctx, cancel := context.WithCancel(t.Context())
		result, err := engine.RunContext(ctx, nodeHost(t, 24), snippet(text), func(engine.Event) { cancel() })
		if cancel(); !errors.Is(err, context.Canceled) || result.Status != engine.Limit || result.Cause != "the run was cancelled" {
			t.Errorf("%s gives %+v, %v", name, result, err)
		}
	}
}

func TestACancelledSearchKeepsItsOutcomesAndIsNeverFixed(t *testing.T) {
	for text, outcomes := range map[string]int{
		"for (const n of 'abcde') require('fs').stat('.', () => console.log(n))": 5,
		"for (const n of 'abcde') require('fs').stat('.', () => {})":             1,
	} {
		ctx, cancel := context.WithCancel(t.Context())
		e, err := engine.NewExplorerContext(ctx, nodeHost(t, 24), snippet(text), nil)
		if err != nil {
			t.Fatal(err)
		}
		found := e.Explore(engine.Bounds{Progress: func(soFar engine.Exploration) {
			if soFar.Schedules == 5 {
				cancel()
			}
		}})
		if cancel(); found.Complete || found.Reason != "the search was cancelled" || found.Schedules != 5 || len(found.Outcomes) != outcomes {
			t.Errorf("%s gives %q, %q", text, orders(found.Outcomes...), found.Reason)
		}
		if verdict := e.Verdict(engine.Bounds{}); (found.Verdict.Certainty == engine.Race) != (outcomes > 1) || found.Verdict.Certainty == engine.Fixed || verdict.Certainty != engine.Unknown {
			t.Errorf("%s is %s and %s", text, found.Verdict.Certainty, verdict.Certainty)
		}
	}
}

// Files can come from anywhere, and a run can be given a deadline.
func ExampleRunContext() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	host, _ := hostnode.New(hostnode.CommonJS, 24)
	config := engine.Config{
		Entry: engine.Source{Path: "/app/main.js", Text: `const fs = require('fs');
fs.readdir('lib', (error, names) => console.log(names, fs.existsSync('/etc/passwd')));
console.log(require('./lib/greeting'));`},
		Root: "/app",
		FS:   fstest.MapFS{"lib/greeting.js": {Data: []byte("module.exports = 'hello'")}},
	}
	result, err := engine.RunContext(ctx, host, config, func(event engine.Event) { fmt.Print(event.Output.Text) })
	fmt.Println(result.Status, err)
	// Output:
	// hello
	// [ 'greeting.js' ] false
	// finished <nil>
}

func TestDatesAreInUTCWhateverTheZoneOfTheProcess(t *testing.T) {
	const text = `const d = new Date(2021, 2, 14, 2, 30);
console.log(d, d.getHours(), d.getDay(), d.getYear(), d.getTimezoneOffset());
console.log(String(d), '|', d.toDateString(), '|', d.toTimeString(), '|', d.toLocaleString('en-US'), '|', Date().slice(25));
console.log(d.setHours(23), d.setYear(99), new Date(NaN).setFullYear(2000), new Date(NaN).getHours(), String(new Date(NaN)));
for (const text of ['2021-03-14T02:30', '2021-03-14', 'Mar 14 2021 02:30', 'Mar 14 2021 02:30 EST', ['3/14/2021']])
  console.log(new Date(text), Date.parse(text));`
	// This is what Node 24 prints with TZ=UTC.
	want := strings.Split(`2021-03-14T02:30:00.000Z 2 0 121 0
Sun Mar 14 2021 02:30:00 GMT+0000 (Coordinated Universal Time) | Sun Mar 14 2021 | 02:30:00 GMT+0000 (Coordinated Universal Time) | 3/14/2021, 2:30:00 AM | GMT+0000 (Coordinated Universal Time)
1615764600000 921454200000 946684800000 NaN Invalid Date
2021-03-14T02:30:00.000Z 1615689000000
2021-03-14T00:00:00.000Z 1615680000000
2021-03-14T02:30:00.000Z 1615689000000
2021-03-14T07:30:00.000Z 1615707000000
2021-03-14T00:00:00.000Z 1615680000000`, "\n")
	if time.Local.String() != "Local" {
		t.Fatalf("importing the engine has set the zone to %s", time.Local)
	}
	defer func(before *time.Location) { time.Local = before }(time.Local)
	for _, time.Local = range []*time.Location{time.UTC, time.FixedZone("west", -8*3600), time.FixedZone("east", 13*3600+45*60)} {
		if diff := cmp.Diff(want, toyHost{dialect: engine.Node24}.run(t, "main.js", text).stdout); diff != "" {
			t.Errorf("in %s (-Node +evloop)\n%s", time.Local, diff)
		}
	}
}
