package expect

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"evloop/engine"
)

func printed(text string) *engine.Outcome {
	return &engine.Outcome{Output: strings.Split(text, "\n"), Status: engine.Finished}
}

func onlyAnswer(t *testing.T, comment string) *Answer {
	t.Helper()
	answers := InComments(Source{Text: "main();\n" + comment + "\n"}).Answers
	if len(answers) != 1 {
		t.Fatalf("%q has %d answers, want 1", comment, len(answers))
	}
	return answers[0]
}

func TestSpellingIsTolerated(t *testing.T) {
	for _, c := range []struct{ comment, output string }{
		{"//输出\n//a b\n//c", "a b\nc"},
		{"/** 顺序：\n * 'a'\n * \"b\"\n */", "a\nb"},
		{"/* 出力結果\n❯ deno run x.js\na\nb\n*/", "a\nb"},
		{"// 执行结果：1、3，2。", "1\n3\n2"},
		{"// Expected output: script start->script end => t", "script start\nscript end\nt"},
		{"// 输出顺序: 1 4 2\n// 解释: await 之后是微任务", "1\n4\n2"},
		{"// logs 1 (sync), 2 (micro) and 3", "1\n2\n3"},
		{"// Output:\n// 1. a\n// 2. b // a timer\n// （2秒后）c\n// ... 1 second later ...\n// - d <- last", "a\nb\nc\nd"},
		{"// Output:\n// a\n\n// b", "a\nb"},
		{"// Output:\n// a\n\n// Another topic", "a"},
		{"// Output:\n// a\n//\n// The timer has to wait for the script.", "a"},
		{"// Output:\n// {\n//   \"a\": [1,2]\n// }", "{ a: [ 1, 2 ] }"},
		{"// Output: {a: 1, b: 2}", "{\n  a: 1,\n  b: 2\n}"},
		{"// Output: Promise {<rejected>: 1}, (2) [1, 2]", "Promise { <rejected> 1 }\n[ 1, 2 ]"},
		{"// Output:\n// Result: 5\n// Error: x", "Result: 5\nError: x\n    at f (/a.js:1:2)"},
		{"// 结果：{b: 2, a: 1}, 2", "Parent { a: 1, b: 2 }\n2"},
		{"// Output:\n// " + strings.Repeat("long ", 10) + "\n//   " + strings.Repeat("line ", 5), strings.Repeat("long ", 10) + strings.Repeat("line ", 5)},
		{"// Output: red", "\x1b[31mred\x1b[0m"},
		{"// output: [1, 3, 2]", "1\n3\n2"},
		{"// Unordered output: b, a, b", "a\nb\nb"},
	} {
		if !onlyAnswer(t, c.comment).Allows(printed(c.output), Rules{}) {
			t.Errorf("%q does not allow %q", c.comment, c.output)
		}
	}
}

func TestToleranceHidesNoMistake(t *testing.T) {
	for _, c := range []struct{ comment, output string }{
		{"// Output: a, then, b", "a\nb"},
		{"// Output: a (b)", "a\nb"},
		{"// Output: a - b - c", "a"},
		{"// Output: 12", "1\n2"},
		{"// Output:\n// 1\n// 2", "1 2"},
		{"// Output: 1.5", "1\n5"},
		{"// Output: -1", "1"},
		{"// Output: f(x)", "f"},
		{"// Output: the value of x is 2", "the value of x is 1"},
		{"// Output: Hello", "hello"},
		{"// Output:\n// a\n// Result: 5", "a\n5"},
		{"// Output:\n// '1'\n// 1", "1\n'1'"},
		{"// Output:\n// (a)\n// b\n// (a)", "b\n(a)"},
		{"// Output:\n// a\n// this line is no longer printed at all", "a"},
		{"// Output: [1, 3, 2]", "[ 1, 2, 3 ]"},
		{"// Output:\n// a\n// Uncaught Error: x", "a"},
		{"// Output: Loading...", "Loading...\ndone"},
		{"// Unordered output: a, b", "a\nb\nb"},
		{"// Unordered output: a, b, b", "a\nb"},
	} {
		answer, outcome := onlyAnswer(t, "log('the value of x is', 'Loading...');\n\n"+c.comment), printed(c.output)
		if answer.Allows(outcome, Rules{}) {
			t.Errorf("%q allows %q", c.comment, c.output)
		} else if reason := answer.Doubt(); reason != "" {
			t.Errorf("%q against %q is skipped: %s", c.comment, c.output, reason)
		}
	}
}

func TestWhatIsNoAnswerIsNotWrong(t *testing.T) {
	for _, comment := range []string{"// TODO: a and b", "// 输出：取决于运行环境的实现方式", "// Output: a, b, ...", "// answer: was 1 seen?\nmore();"} {
		for _, answer := range InComments(Source{Text: "console.log('a', 'b');\n\n" + comment + "\n"}).Answers {
			if answer.Doubt() == "" {
				t.Errorf("%q is taken for an answer", comment)
			}
		}
	}
}

func TestOnlyClockReadingsMayDiffer(t *testing.T) {
	outcome := printed("task 1: 1.009s")
	outcome.Masked = []string{"task 1: \x00"}
	for written, want := range map[string]bool{"task 1: 1.001s": true, "task 1: 999.8ms": true, "task 1: 2.009s": false, "task 2: 1.009s": false} {
		for _, rules := range []Rules{{}, {Strict: true}} {
			if got := onlyAnswer(t, "// Output: "+written).Allows(outcome, rules); got != want {
				t.Errorf("%q under %+v: got %v, want %v", written, rules, got, want)
			}
		}
	}
}

func TestAListAllowsOnlyItsOwnOrder(t *testing.T) {
	labels := []string{"1", "2", "12", "then", "finally", "start", "promise 3", "a.b", "完成", "[4] x", "(y)", "after 1s"}
	styles := [][2]string{{", ", ""}, {" -> ", ""}, {"、", ""}, {" ", "'"}, {"\n// ", `"`}, {" (remark)\n// ", ""}}
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 0))
		var lines, quoted []string
		style := styles[random.IntN(len(styles))]
		for _, i := range random.Perm(len(labels))[:2+random.IntN(6)] {
			lines, quoted = append(lines, labels[i]), append(quoted, style[1]+labels[i]+style[1])
		}
		answer := onlyAnswer(t, "// 输出：\n// "+strings.Join(quoted, style[0]))
		at := random.IntN(len(lines) - 1)
		swapped := slices.Clone(lines)
		swapped[at], swapped[at+1] = swapped[at+1], swapped[at]
		for i, output := range [][]string{lines, swapped, slices.Insert(slices.Clone(lines), at, "more")} {
			if got := answer.Allows(&engine.Outcome{Output: output}, Rules{}); got != (i == 0) {
				t.Fatalf("seed %d: %q allows %q: %v", seed, answer.Orders[0].Lines, output, got)
			}
		}
	}
}
