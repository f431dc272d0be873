package syntax

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkClauses shows that the time for each clause does not grow with their number.
func BenchmarkClauses(b *testing.B) {
	for _, lines := range []int{100, 1600, 25600} {
		var text strings.Builder
		for i := range lines {
			fmt.Fprintf(&text, "import { a%d } from './a.js'; export function f%[1]d() { return import('./b.js') }\n", i)
		}
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			for b.Loop() {
				if _, err := Parse("/a.mjs", text.String(), Module, ""); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*lines), "ns/line")
		})
	}
}
