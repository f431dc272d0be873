package engine_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"evloop/engine"
)

var realNode = flag.String("node", "", "real Node, for BenchmarkPuzzleInNode")

const tenStepPuzzle = `console.log('start');
setTimeout(() => {
  console.log('timer 1');
  Promise.resolve().then(() => console.log('then in timer'));
}, 0);
setTimeout(() => console.log('timer 2'), 2);
setImmediate(() => {
  console.log('immediate');
  process.nextTick(() => console.log('tick in immediate'));
  setImmediate(() => console.log('second immediate'));
});
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('then'));
(async () => {
  await null;
  console.log('resumed');
})();
`

// BenchmarkPuzzleSchedules times whole searches: the runs, the solver and the verdict, whose runs are not counted.
func BenchmarkPuzzleSchedules(b *testing.B) {
	host, schedules := nodeHost(b, 24), 0
	for b.Loop() {
		schedules += explorer(b, host, snippet(tenStepPuzzle)).Explore(engine.DefaultBounds()).Schedules
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(schedules), "ns/schedule")
	b.ReportMetric(float64(schedules)/b.Elapsed().Seconds(), "schedules/s")
	b.ReportMetric(float64(schedules)/float64(b.N), "schedules/op")
}

func BenchmarkPuzzleInNode(b *testing.B) {
	if *realNode == "" {
		b.Skip("give -node PATH")
	}
	file := filepath.Join(b.TempDir(), "quiz.js")
	if err := os.WriteFile(file, []byte(tenStepPuzzle), 0o600); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		node := exec.CommandContext(b.Context(), *realNode, file)
		node.Env = []string{}
		if _, err := node.Output(); err != nil {
			b.Fatal(err)
		}
	}
}
