package site

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"evloop/cmd/evloop/internal/browsertest"
)

// untilPrinted resolves to the page's time at the frame after which a line has been printed.
const untilPrinted = `new Promise((resolve) => {
	const look = () => [...document.querySelectorAll('.printed code')].some((line) => line.textContent === %q)
		? requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))
		: setTimeout(look, 4);
	look();
})`

// BenchmarkAnswers times a first visit, in a new profile, from the start of the navigation to the painted answer. It then
// times ten edits of the first example, from the key to the painted answer, which includes the pause that typing gets.
func BenchmarkAnswers(b *testing.B) {
	for _, name := range []string{"chromium", "firefox"} {
		b.Run(name, func(b *testing.B) {
			s := serve(b)
			var first, edits []float64
			var served []string
			for b.Loop() {
				visit := &visit{TB: b}
				page := browsertest.Browsers[name](visit)
				page.Open(s.url)
				first = append(first, browsertest.Evaluate[float64](page, fmt.Sprintf(untilPrinted, "timeout")))
				served, edits = s.takeServed(), append(edits, timeEdits(page)...)
				visit.end()
			}
			plain, gzipped := s.sizeOf(b, served)
			slices.Sort(first)
			slices.Sort(edits)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(plain)/1e6, "MB")
			b.ReportMetric(float64(gzipped)/1e6, "MB-gzipped")
			b.ReportMetric(first[len(first)/2], "ms/first")
			b.ReportMetric(first[len(first)-1], "ms/slowest-first")
			b.ReportMetric(edits[len(edits)/2], "ms/edit")
			b.ReportMetric(edits[len(edits)-1], "ms/slowest-edit")
		})
	}
}

func timeEdits(page browsertest.Page) (times []float64) {
	page.Do("addEventListener('keydown', (event) => (window.typedAt = event.timeStamp), true)")
	page.Click("#editor")
	page.PressWithControl(browsertest.End)
	// The editor adds the closing quote and bracket.
	page.Press("console.log('")
	var line string
	for range 10 {
		page.Press("x")
		line += "x"
		times = append(times, browsertest.Evaluate[float64](page, fmt.Sprintf(untilPrinted, line)+".then((now) => now - window.typedAt)"))
	}
	return times
}

// visit ends a browser before the benchmark does, so that it takes no time from the next.
type visit struct {
	testing.TB
	cleanups []func()
}

func (v *visit) Cleanup(cleanup func()) {
	once := sync.OnceFunc(cleanup)
	v.TB.Cleanup(once)
	v.cleanups = append(v.cleanups, once)
}

func (v *visit) end() {
	for _, cleanup := range slices.Backward(v.cleanups) {
		cleanup()
	}
}
