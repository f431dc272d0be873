package render

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"evloop/engine"
)

// word spells a number in letters, so that each has its own shape.
func word(n int) string {
	return strings.Map(func(r rune) rune { return r - '0' + 'a' }, strconv.Itoa(n))
}

func wantAtMostRows(t *testing.T, text string, most int) {
	t.Helper()
	if rows := strings.Count(text, "\n"); rows > most {
		t.Errorf("got %d rows, want at most %d", rows, most)
	}
}

func TestACounterFolds(t *testing.T) {
	r := begin(Trace, Options{})
	for i := 1; i <= 10_000; i++ {
		r.step("tick", fmt.Sprint("count ", i))
	}
	text := r.end(t, engine.Finished)
	wantInOrder(t, text, "count 3\n", "9,994 similar steps and 9,994 lines folded, #4 to #9997\n", "count 9998\n", "--no-fold")
	wantAtMostRows(t, text, 15)
}

func TestACycleFoldsAndANewLineInsideItShows(t *testing.T) {
	r := begin(Trace, Options{})
	for i := range 1000 {
		r.step("ping", "ping")
		r.step("pass")
		r.step("pong", "pong")
		if i == 500 {
			r.write(engine.Stdout, "halfway\n")
		}
	}
	text := r.end(t, engine.Finished)
	wantInOrder(t, text, "folded, #10 to #1499", "halfway", "folded, #1504 to #2997")
	wantAtMostRows(t, text, 30)
}

func TestShortRepetitionsAndNoFoldShowEverything(t *testing.T) {
	for steps, options := range map[int]Options{leastFoldedSteps: {}, 3000: {NoFold: true}} {
		r := begin(Trace, options)
		for range steps {
			r.step("tick", "printed")
		}
		if text := r.end(t, engine.Finished); strings.Count(text, "printed") != steps || strings.Contains(text, "fold") {
			t.Errorf("%d steps with %+v were folded", steps, options)
		}
	}
}

func TestEndlessVarietyFromOneCallbackFolds(t *testing.T) {
	r := begin(Trace, Options{})
	for i := range 50_000 {
		r.step("tick", word(i))
	}
	wantAtMostRows(t, r.end(t, engine.Limit), 1000)
}

func TestLinesFoldWithinAStep(t *testing.T) {
	r := begin(Trace, Options{})
	r.step("loop")
	for i := 1; i <= 1000; i++ {
		r.write(engine.Stdout, fmt.Sprintf("i = %d\n", i))
	}
	for range 1000 {
		r.write(engine.Stdout, strings.Repeat(".", 1000))
	}
	r.write(engine.Stdout, "\ndone\n")
	text := r.end(t, engine.Finished)
	wantInOrder(t, text, "i = 3\n", "994 lines folded", "i = 998\n", "bytes folded", "done")
	wantAtMostRows(t, text, 150)
}

func TestDistinctLinesOfOneStepAreAllShown(t *testing.T) {
	r := begin(Trace, Options{})
	r.step("loop")
	var lines []string
	for i := range 5 * rowLines {
		lines = append(lines, " "+word(i)+"\n")
		r.write(engine.Stdout, word(i)+"\n")
	}
	if r.Flush() != nil || r.out.Len() < 1000 {
		t.Error("the lines are held until the step ends")
	}
	wantInOrder(t, r.end(t, engine.Finished), lines...)
}

func TestEveryStepAndLineIsShownOrCounted(t *testing.T) {
	sum := func(text, pattern string) (total int) {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
			n, _ := strconv.Atoi(strings.ReplaceAll(match[1], ",", ""))
			total += n
		}
		return total
	}
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 0))
		r, lines := begin(Trace, Options{}), 0
		for range 1000 {
			r.step("callback " + word(int(random.ExpFloat64()*2)))
			for range []int{0, 1, 2, 90}[random.IntN(4)] {
				r.write(engine.Stdout, fmt.Sprintln("printed", lines))
				lines++
			}
		}
		text := r.end(t, engine.Finished)
		gotSteps := strings.Count(text, "microtask") + sum(text, `([\d,]+) similar steps`)
		gotLines := strings.Count(text, "printed") + sum(text, `([\d,]+) lines? folded`)
		if gotSteps != r.steps || gotLines != lines || !strings.Contains(text, "similar steps") {
			t.Errorf("seed %d: %d of %d steps and %d of %d lines", seed, gotSteps, r.steps, gotLines, lines)
		}
	}
}
