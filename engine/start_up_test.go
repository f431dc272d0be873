package engine_test

import (
	"testing"

	"evloop/engine"
)

// A search pays for an agent's start-up once for each schedule.
func BenchmarkStartUp(b *testing.B) {
	for name, text := range map[string]string{
		"empty":  "",
		"puzzle": `(async () => { await 0; console.log('a') })(); setTimeout(() => console.log('b')); Promise.resolve().then(() => console.log('c'))`,
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				toyHost{dialect: engine.Node24}.run(b, "main.js", text)
			}
		})
	}
}
