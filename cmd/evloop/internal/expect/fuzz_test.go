package expect

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"evloop/engine"
)

func FuzzInComments(f *testing.F) {
	f.Add("f();\n// Output:\n// a\n// Or:\n// b\n// Exit: 1\n", "a\nb", false)
	f.Add("`${/*}*/1}` / 2; /** 输出：\n * 'a' (1秒后)、b\n */", "a\nb", false)
	f.Add("alert(a); // => {a: [1, 'b'], ...} (why)\nb.c; // TypeError: x", "{ a: [ 1, 'b' ] }", false)
	f.Add("alert('a') // (2)\nalert('b') // 1st", "a", false)
	f.Add("f() // 1, 3 -> 2", "1\n2\n3", false)
	f.Add("<script>f('<!--')</script><!-- Output (browser): a -->", "-->", true)
	f.Fuzz(func(t *testing.T, text, output string, page bool) {
		outcome := printed(output)
		outcome.Prints = []engine.Print{{Text: output, Callers: []int{1}}}
		comments, beside := InComments(Source{Text: text, Page: page}), InOutFile(text)
		beside.Words = comments.Words
		for _, answer := range append(comments.Answers, beside) {
			if answer.Note != nil {
				answer.Note.Contrast(outcome)
				answer.Note.ObstacleIn(outcome)
				Probed(text, []*Note{answer.Note})
			}
			if answer.Allows(outcome, Rules{Strict: true}) && !answer.Allows(outcome, Rules{}) {
				t.Error("only --strict allows the output")
			}
			answer.Doubt()
			answer.Nearest(outcome, Rules{})
			answer.FirstMistake(outcome, Rules{})
			edits, _ := answer.Rewrite([]engine.Outcome{*outcome}, Rules{})
			for _, edit := range edits {
				if edit.Start < 0 || edit.Start > edit.End || edit.End > len(text) {
					t.Errorf("the edit %+v is not within %d bytes", edit, len(text))
				}
			}
		}
		WithoutAnswers(Source{Text: text, Page: page})
	})
}

func FuzzRewrite(f *testing.F) {
	f.Add("a\n\n  b", uint8(0))
	f.Add("Or:\nExit: 1\nOutput (browser): x", uint8(2))
	f.Add("*/\n * a\n\u2028", uint8(1))
	f.Fuzz(func(t *testing.T, output string, exit uint8) {
		if !utf8.ValidString(output) {
			t.Skip("a snippet prints UTF-8")
		}
		outcome := printed(output)
		outcome.Exit = int(exit)
		for _, text := range []string{"f();\n// Output:\n// old\n", "f();\n/*\n * Output:\n * old\n */"} {
			edits, _ := InComments(Source{Text: text}).Answers[0].Rewrite([]engine.Outcome{*outcome}, Rules{Strict: true})
			for _, edit := range slices.Backward(edits) {
				text = text[:edit.Start] + edit.Text + text[edit.End:]
			}
			again := InComments(Source{Text: text})
			if strings.ContainsAny(text, "\r\u2028\u2029") || again.Code != "f();" || len(again.Answers) != 1 || !again.Answers[0].Allows(outcome, Rules{Strict: true}) {
				t.Errorf("%q does not read back as %q", text, output)
			}
		}
	})
}
