// Package units reads and writes the counts, sizes, durations and lists of flags and messages.
package units

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// largest keeps a value exact in a float64, and far from overflow.
const largest = 1 << 53

// ParseCount reads a positive whole number such as 5000, 5_000 or 5e3.
func ParseCount(text string) (int64, error) {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || value < 1 || value > largest || value != math.Trunc(value) {
		return 0, errors.New("give a positive whole number, such as 5000 or 1e7")
	}
	return int64(value), nil
}

var sizeUnits = map[string]float64{
	"": 1, "b": 1,
	"k": 1 << 10, "kib": 1 << 10, "kb": 1e3,
	"m": 1 << 20, "mib": 1 << 20, "mb": 1e6,
	"g": 1 << 30, "gib": 1 << 30, "gb": 1e9,
}

// ParseSize reads a positive number of bytes such as 4096, 64MiB or 1.5GB.
func ParseSize(text string) (int64, error) {
	number := strings.TrimRightFunc(text, unicode.IsLetter)
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	value *= sizeUnits[strings.ToLower(text[len(number):])]
	if err != nil || value < 1 || value > largest || math.IsNaN(value) {
		return 0, errors.New("give a positive size, such as 500KiB, 64MiB or 2GiB")
	}
	return int64(value), nil
}

// Size writes a number of bytes exactly, in a form that ParseSize reads.
func Size(bytes int64) string {
	for _, unit := range []string{"GiB", "MiB", "KiB", "GB", "MB", "kB"} {
		if size := int64(sizeUnits[strings.ToLower(unit)]); bytes >= size && bytes%size == 0 {
			return fmt.Sprint(bytes/size, unit)
		}
	}
	return fmt.Sprint(bytes, "B")
}

// ParseDuration reads a positive duration such as 500ms or 3s.
func ParseDuration(text string) (time.Duration, error) {
	if number, err := strconv.ParseFloat(text, 64); err == nil && number > 0 {
		return 0, fmt.Errorf("add a unit, as in %[1]sms or %[1]ss", text)
	}
	value, err := time.ParseDuration(text)
	if err != nil || value <= 0 {
		return 0, errors.New("give a positive duration, such as 500ms, 3s or 2m")
	}
	return value, nil
}

// Duration writes a duration in a form that ParseDuration reads.
func Duration(d time.Duration) string {
	if d >= time.Second && d%time.Second == 0 {
		return fmt.Sprint(int64(d/time.Second), "s")
	}
	return d.String()
}

// Grouped writes a number that is not negative with a comma between thousands.
func Grouped(n int64) string {
	if n < 1000 {
		return strconv.FormatInt(n, 10)
	}
	return fmt.Sprintf("%s,%03d", Grouped(n/1000), n%1000)
}

// Plural writes a count and a regular noun, such as "1 step" or "2,000 steps".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Grouped(int64(n)) + " " + noun
}

// Millis writes a virtual time in whole milliseconds, the unit of a snippet's timers.
func Millis(d time.Duration) string {
	return Grouped(d.Milliseconds()) + " ms"
}

// OneOf joins names as "a, b or c".
func OneOf(names []string) string { return list(names, " or ") }

// AllOf joins names as "a, b and c".
func AllOf(names []string) string { return list(names, " and ") }

func list(names []string, conjunction string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + conjunction + names[last]
	}
	return strings.Join(names, "")
}

// Sentence ends a text with one full stop.
func Sentence(text string) string { return strings.TrimSuffix(text, ".") + "." }

// Milliseconds is a virtual time as JSON has it.
func Milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
