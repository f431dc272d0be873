package render

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"evloop/engine"
)

func TestWideCharactersAndLongLabelsAlign(t *testing.T) {
	r := begin(Trace, Options{})
	for _, label := range []string{"load()", "加载数据()", "👩‍👩‍👧 🎉", "e\u0301", strings.Repeat("a long label ", 12), strings.Repeat("x", 150)} {
		r.step(label, "printed")
	}
	starts := map[int]bool{}
	for line := range strings.Lines(r.end(t, engine.Finished)) {
		if before, _, found := strings.Cut(line, "printed"); found {
			starts[widthOf(before)] = true
		}
	}
	if len(starts) != 1 {
		t.Errorf("the output starts in columns %v", starts)
	}
}

func TestWrappingFitsTheScreenAndLosesNothing(t *testing.T) {
	alphabet := []rune("XYZ  中文🎉")
	printed := func(text string) string {
		return strings.Map(func(r rune) rune {
			if r == ' ' || !strings.ContainsRune(string(alphabet), r) {
				return -1
			}
			return r
		}, text)
	}
	random := rand.New(rand.NewPCG(3, 4))
	for _, width := range []int{80, 81, 120} {
		r := begin(Trace, Options{Screen: Screen{Width: width}})
		var all strings.Builder
		for range 100 {
			text := make([]rune, random.IntN([]int{20, 60, 3000}[random.IntN(3)]))
			for i := range text {
				text[i] = alphabet[random.IntN(len(alphabet))]
			}
			r.step(strings.Repeat("label ", random.IntN(10)), string(text))
			all.WriteString(string(text))
		}
		text := r.end(t, engine.Finished)
		if printed(text) != printed(all.String()) {
			t.Errorf("width %d: the output changed", width)
		}
		for line := range strings.SplitSeq(text, "\n") {
			if widthOf(line) > width {
				t.Fatalf("width %d: too wide: %s", width, line)
			}
		}
	}
}

func TestHarmless(t *testing.T) {
	for text, want := range map[string]string{
		"plain 中文 👩‍👧":                "plain 中文 👩‍👧",
		"\x1b[1;32mgreen\x1b[0m":      "green",
		"\x1b[2J\x1b]0;title\a":       `\x1b[2J\x1b]0;title\x07`,
		"a\rb\nc\b\x00\x7f\u009b":     `a\rb\nc\x08\x00\x7f\x9b`,
		"\u202eesrever\u2028":         `\u202eesrever\u2028`,
		"\ta\t中\tabcd\te":             "    a   中  abcd    e",
		"broken \xff\x9b, cut \x1b[3": "broken \ufffd\ufffd, cut \\x1b[3",
	} {
		if got := harmless(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestColourAddsNothingButColour(t *testing.T) {
	draw := func(color bool) string {
		r := begin(Trace, Options{Queues: true, Screen: Screen{Color: color}})
		r.step("silent")
		r.step("loud", "text")
		r.write(engine.Stderr, "oops\n")
		return r.end(t, engine.Finished)
	}
	coloured, bare := draw(true), draw(false)
	wantInOrder(t, coloured, "\x1b[2msilent", "\x1b[36mmicrotask")
	wantInOrder(t, bare, "! oops", "Lines marked ! went to stderr")
	if diff := cmp.Diff(bare, regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured, "")); diff != "" {
		t.Error(diff)
	}
}

func TestAWarningStaysInItsRowAndACrashDumpFollowsTheTable(t *testing.T) {
	r := begin(Trace, Options{})
	r.step("warn")
	r.report("Warning\n")
	r.step("throw", "last")
	r.report("Error: boom\n    at f\n")
	wantInOrder(t, r.end(t, engine.Crashed), "! Warning\n", "last\n\nThe crash report:\n! Error: boom\n!     at f\n\nCrashed")
}

func TestSyntaxErrorCaret(t *testing.T) {
	long := strings.Repeat("中a", 100)
	for _, before := range []string{"", "f(", "\tlet 名字 = '🎉' +\t", long, "\x1b[2J"} {
		for _, after := range []string{"", ")", long} {
			e := &engine.SyntaxError{Place: engine.Place{File: "quiz.js", Line: 12}, Column: len(before), Text: before + "@" + after}
			lines := strings.Split(SyntaxError(e, Screen{Width: 80}), "\n")
			shown, _, found := strings.Cut(lines[1], "@")
			if !found || widthOf(shown) != strings.Index(lines[2], "^") || widthOf(lines[1]) > 80 {
				t.Errorf("misplaced or too wide:\n%s\n%s", lines[1], lines[2])
			}
		}
	}
}
