package expect

import (
	"math"
	"strconv"
	"strings"
)

// A written duration may be off by this much.
const (
	slackMillis = 30
	slackShare  = 0.05
)

var (
	// number is what the engine masks as one reading.
	number    = pattern(`\d+(?:\.\d+)?(?:e[+-]\d+)?(?:m?s\b)?`)
	timeOfDay = pattern(`\d:\d\d:\d\d`)
	inSeconds = pattern(`^\s*(?:s\b|sec|秒)`)
)

// figure is a number in a line.
type figure struct {
	Span
	// millis is its value if it is a duration.
	millis float64
}

func figuresIn(line string) (figures []figure) {
	for _, at := range number().FindAllStringIndex(line, -1) {
		digits := strings.TrimRight(line[at[0]:at[1]], "ms")
		value, _ := strconv.ParseFloat(digits, 64) // A number out of range is infinite, and near nothing.
		if inSeconds().MatchString(line[at[0]+len(digits):]) {
			value *= 1000
		}
		figures = append(figures, figure{Span{at[0], at[1]}, value})
	}
	return figures
}

// readings returns the numbers of a printed line that came from the clock. In a date, they all did.
func (p printedLine) readings() (readings []figure) {
	if p.masked == "" {
		return nil
	}
	dated, removed := timeOfDay().MatchString(p.text), 0
	for _, f := range figuresIn(p.text) {
		if at := f.Start - removed; at < len(p.masked) && p.masked[at] == 0 {
			removed += f.End - f.Start - 1
		} else if !dated {
			continue
		}
		if dated {
			f.millis = math.NaN()
		}
		readings = append(readings, f)
	}
	return readings
}

// near lets any time of day stand for another, and any timestamp for another.
func near(written, printed float64) bool {
	const leastTimestamp = 1e9
	return math.IsNaN(printed) || min(written, printed) > leastTimestamp ||
		math.Abs(written-printed) <= slackMillis+slackShare*printed
}

func sameButForClock(written string, p printedLine) bool {
	from := 0
	for _, reading := range p.readings() {
		rest, ok := strings.CutPrefix(written, p.text[from:reading.Start])
		figures := figuresIn(rest)
		if !ok || len(figures) == 0 || figures[0].Start != 0 || !near(figures[0].millis, reading.millis) {
			return false
		}
		written, from = rest[figures[0].End:], reading.End
	}
	return written == p.text[from:]
}
