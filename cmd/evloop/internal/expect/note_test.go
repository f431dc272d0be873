package expect

import (
	"testing"

	"evloop/engine"
)

// judged gives "right", "wrong" or "remark" for the comment on the last line of some code, if that line prints the values.
func judged(code string, values ...string) string {
	answers := InComments(Source{Text: "const names = ['Ann', 'a b'];\n" + code + "\n"}).Answers
	outcome := &engine.Outcome{}
	for _, value := range values {
		outcome.Prints = append(outcome.Prints, engine.Print{Text: value + "\n", Callers: []int{2}})
	}
	switch {
	case len(answers) == 0 || answers[0].Note.ObstacleIn(outcome) != None:
		return "remark"
	case answers[0].Allows(outcome, Rules{}):
		return "right"
	}
	return "wrong"
}

func TestANoteIsRightForOneValueAndWrongForAnother(t *testing.T) {
	for _, c := range []struct{ comment, right, wrong string }{
		{"3, because it is", "3", "4"},
		{"=> 0b11", "3", "4"},
		{"-1", "-1", "1"},
		{"0.33", "0.3333333333333333", "0.34"},
		{"0.3", "0.3", "0.30000000000000004"},
		{"9007199254740993", "9007199254740993", "9007199254740992"},
		{"True (always)", "true", "false"},
		{"Bob", "Bob", "Ann"},
		{`"41" and not "221"`, "41", "221"},
		{"输出 'a b'", "a b", "b a"},
		{"length 2", "2", "3"},
		{"1.5 -> 15 -> 2", "2", "15"},
		{`{b: "x", a: [1]}`, "Pet { a: [ 1 ], b: 'x' }", "Pet { a: [ '1' ], b: 'x' }"},
		{"Set(2)\u00a0{1, 2}", "Set(2) { 1, 2 }", "Set(2) { 2, 1 }"},
		{"[1, empty × 2]", "[ 1, <2 empty items> ]", "[ 1, undefined, undefined ]"},
		{"[1, ..., 4]", "[ 1, 2, 3, 4 ]", "[ 1, 2, 3 ]"},
		{"{f: ƒ}", "{ f: [Function: f] }", "{ f: 1 }"},
		{"TypeError: in older words", "TypeError: x is not a function", "RangeError: x is not a function"},
		{"Error: Ann", "Error: Ann", "Error: a b"},
		{"3 // [!code highlight]", "3", "4"},
	} {
		code := "console.log(x); // " + c.comment
		if right, wrong := judged(code, c.right), judged(code, c.wrong); right != "right" || wrong != "wrong" {
			t.Errorf("%q is %s for %q, and %s for %q", c.comment, right, c.right, wrong, c.wrong)
		}
	}
}

func TestAListIsHeldToEachValue(t *testing.T) {
	for _, comment := range []string{"1, 2, 3", "1, then 2 and 3", "1, luego 2, luego 3", "1 -> 2 -> 3", "[1, 2, 3]", "1, 2, ..."} {
		code := "console.log(x); // " + comment
		if right, wrong := judged(code, "1", "2", "3"), judged(code, "1", "3", "2"); right != "right" || wrong != "wrong" {
			t.Errorf("%q is %s in order, and %s out of it", comment, right, wrong)
		}
	}
}

func TestRemarksClaimNothing(t *testing.T) {
	for _, comment := range []string{"works", "funciona", "the same as before", "1 or 2", "e.g. 5", "? (1)", "(*)", "2 + 2", "これは値です", "highlight-line"} {
		if got := judged("console.log(x); // "+comment, "7"); got != "remark" {
			t.Errorf("%q is %s", comment, got)
		}
	}
}
