package engine_test

import (
	"fmt"
	"testing"

	"evloop/engine"
)

// BenchmarkLoops gives the time of an iteration or call on each path.
func BenchmarkLoops(b *testing.B) {
	// Each run has a salt of its own, which keeps it from being found in the memo.
	for _, c := range []struct{ name, text string }{
		{"empty", `for (let i = salt; i < 1e6; i++);`},
		{"sum", `let sum = salt; for (let i = 0; i < 1e6; i++) sum += i;`},
		{"math", `let sum = salt; for (let i = 0; i < 1e6; i++) sum += Math.sqrt(i) * Math.sin(i);`},
		{"fib", `const fib = (n) => n < 2 ? n + salt : fib(n - 1) + fib(n - 2); fib(27);`},
		{"primes", `function isPrime(n) { for (let d = 2; d * d <= n; d++) if (n % d === 0) return false; return true }
			let found = salt; for (let n = 2; n < 5e4; n++) if (isPrime(n)) found++;`},
		{"exits", `const list = [salt]; for (let i = 0; i < 1e6; i++) if (i & 1) list[0]++;`},
	} {
		for _, path := range []string{"fast", "goja"} {
			b.Run(c.name+"/"+path, func(b *testing.B) {
				var runs, work int64
				for ; b.Loop(); runs++ {
					run := runOnPaths(b, fmt.Sprintf("const salt = %d; %s", runs, c.text), engine.Config{}, path == "goja")
					work += run.Slow + run.Fast
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(work), "ns/iteration")
			})
		}
	}
}
