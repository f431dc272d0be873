package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// explanation is how well the race behind a fault points at its repair.
type explanation struct {
	named, repaired []int
}

// explain takes the first outcome that passes where the typical one fails, or the reverse.
func (r *race) explain() error {
	before, err := os.ReadFile(r.stem + ".js")
	if err != nil {
		return err
	}
	after, err := os.ReadFile(r.stem + twinSuffix)
	if err != nil {
		return err
	}
	r.explanation.repaired = changedLines(string(before), string(after))
	for schedules := 16; schedules <= 256; schedules *= 4 {
		found, err := explore(r.stem+".js", 3*raceBudget, fmt.Sprint("--max-schedules=", schedules))
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(found.Outcomes, func(o outcome) bool { return o.Exit != found.Outcomes[0].Exit }); i > 0 {
			r.explanation.named = namedLines(found.Outcomes[i].Race)
			break
		}
	}
	return nil
}

// changedLines counts the lines on both sides of an insertion.
func changedLines(before, after string) (lines []int) {
	for _, edit := range udiff.Lines(before, after) {
		first, last := strings.Count(before[:edit.Start], "\n")+1, strings.Count(before[:edit.End], "\n")
		if last < first {
			first, last = last, first
		}
		for line := first; line <= last; line++ {
			lines = append(lines, line)
		}
	}
	return lines
}

func namedLines(rivals []rival) (lines []int) {
	for _, r := range rivals {
		lines = append(lines, r.Line, r.UseLine, r.StaleRead.Line)
		for _, caller := range r.Callers {
			lines = append(lines, caller.Line)
		}
	}
	slices.Sort(lines)
	return slices.DeleteFunc(slices.Compact(lines), func(line int) bool { return line == 0 })
}

func (e explanation) hits() int {
	return len(slices.DeleteFunc(slices.Clone(e.named), func(line int) bool { return !slices.Contains(e.repaired, line) }))
}

func (e explanation) String() string { return fmt.Sprintf("%d of %d", e.hits(), len(e.named)) }
