package units

import (
	"testing"
	"time"
)

// In these tables, 0 stands for an error.

func check[T comparable](t *testing.T, parse func(string) (T, error), cases map[string]T) {
	t.Helper()
	var zero T
	for text, want := range cases {
		if got, err := parse(text); got != want || (err != nil) != (want == zero) {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestParseCount(t *testing.T) {
	check(t, ParseCount, map[string]int64{
		"5000": 5000, "5_000": 5000, "1e7": 1e7, "0": 0, "-1": 0, "1.5": 0, "NaN": 0, "Inf": 0, "1e30": 0, "": 0,
	})
}

func TestParseSize(t *testing.T) {
	check(t, ParseSize, map[string]int64{
		"10": 10, "10B": 10, "2k": 2048, "64MiB": 64 << 20, "1.5 GB": 15e8,
		"0": 0, "-1M": 0, "MiB": 0, "3 apples": 0, "NaN": 0, "NaN B": 0, "": 0,
	})
	for _, bytes := range []int64{1, 1000, 1024, 1025, 64 << 20, 15e8} {
		if got, err := ParseSize(Size(bytes)); got != bytes {
			t.Errorf("%d is written %s and read as %d, %v", bytes, Size(bytes), got, err)
		}
	}
}

func TestParseDuration(t *testing.T) {
	check(t, ParseDuration, map[string]time.Duration{"1.5s": 1500 * time.Millisecond, "3000": 0, "0": 0, "-1s": 0, "soon": 0})
}

func TestPlural(t *testing.T) {
	for n, want := range map[int]string{0: "0 steps", 1: "1 step", 1_002_030: "1,002,030 steps"} {
		if got := Plural(n, "step"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
