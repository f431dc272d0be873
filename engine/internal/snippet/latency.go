package snippet

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Latency is a time that the user has stated: any from Min to Max.
type Latency struct {
	Min time.Duration `json:"min"`
	Max time.Duration `json:"max"`
}

// mostLatency keeps the sums of a search far from overflow.
const mostLatency = 24 * time.Hour

// ParseLatency reads TIME or TIME..TIME.
func ParseLatency(text string) (Latency, error) {
	first, last, isRange := strings.Cut(text, "..")
	if !isRange {
		last = first
	}
	least, firstErr := time.ParseDuration(first)
	most, lastErr := time.ParseDuration(last)
	switch {
	case firstErr != nil || lastErr != nil || strings.HasPrefix(last, ".") || min(least, most) < 0 || max(least, most) > mostLatency:
		return Latency{}, errors.New("give a time or a range, with units and up to a day, such as 50ms or 1ms..100ms")
	case least > most:
		return Latency{}, fmt.Errorf("put the shorter time first, as in %s..%s", last, first)
	}
	return Latency{least, most}, nil
}

// Middle is the typical time.
func (l Latency) Middle() time.Duration { return l.Min + (l.Max-l.Min)/2 }

// String gives words such as "1 to 100 ms".
func (l Latency) String() string {
	number := func(d time.Duration) string {
		return strconv.FormatFloat(float64(d)/float64(time.Millisecond), 'f', -1, 64)
	}
	if l.Min == l.Max {
		return number(l.Min) + " ms"
	}
	return number(l.Min) + " to " + number(l.Max) + " ms"
}
