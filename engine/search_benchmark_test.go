package engine_test

import (
	"os"
	"testing"

	"evloop/engine"
)

// BenchmarkSchedules times whole searches: the runs, the solver and the verdict, whose runs are not counted.
func BenchmarkSchedules(b *testing.B) {
	for name, file := range map[string]string{
		"puzzle": "../scripts/benchmark/testdata/node-race.js", "workers": "../testdata/node/races/two-workers.js",
		"requests": "../scripts/benchmark/testdata/four-requests.js",
	} {
		text, err := os.ReadFile(file)
		if err != nil {
			b.Fatal(err)
		}
		b.Run(name, func(b *testing.B) { benchmarkSchedules(b, snippet(string(text))) })
	}
}

func benchmarkSchedules(b *testing.B, config engine.Config) {
	host, schedules := nodeHost(b, 24), 0
	bounds := engine.DefaultBounds()
	bounds.MaxSchedules = 200
	for b.Loop() {
		schedules += explorer(b, host, config).Explore(bounds).Schedules
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(schedules), "ns/schedule")
	b.ReportMetric(float64(schedules)/b.Elapsed().Seconds(), "schedules/s")
	b.ReportMetric(float64(schedules)/float64(b.N), "schedules/op")
}
