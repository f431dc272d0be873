package main

import (
	"fmt"
	"math"
	"strings"
	"time"
)

// table prints Markdown, a row at a time.
type table struct{ missed int }

func (t *table) begin(columns ...string) {
	fmt.Println()
	t.row(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
}

func (t *table) row(cells ...string) { fmt.Printf("| %s |\n", strings.Join(cells, " | ")) }

// atMost and atLeast word a figure beside its target.
func (t *table) atMost(figure, target float64) string {
	return t.judge(figure, figure <= target, "at most", target)
}

func (t *table) atLeast(figure, target float64) string {
	return t.judge(figure, figure >= target, "at least", target)
}

func (t *table) judge(figure float64, met bool, bound string, target float64) string {
	if !met {
		t.missed++
		bound = "MISSED: " + bound
	}
	return fmt.Sprintf("%s (%s %g)", number(figure), bound, target)
}

func (t *table) expect(word, target string) string {
	if word != target {
		t.missed++
		return fmt.Sprintf("%s (MISSED: %s)", word, target)
	}
	return word
}

func number(figure float64) string {
	switch {
	case figure == math.Trunc(figure):
	case figure < 10:
		return fmt.Sprintf("%.2f", figure)
	case figure < 100:
		return fmt.Sprintf("%.1f", figure)
	}
	return fmt.Sprintf("%.0f", figure)
}

func duration(d time.Duration) string {
	if d < time.Second {
		return number(ratio(d, time.Millisecond)) + " ms"
	}
	return number(d.Seconds()) + " s"
}

func ratio(a, b time.Duration) float64 { return float64(a) / float64(b) }

// String gives the wall time, and then the processor time.
func (c cost) String() string { return fmt.Sprintf("%s (%s)", duration(c.wall), duration(c.cpu)) }
