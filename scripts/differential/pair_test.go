package main

import "testing"

func TestDifferenceNamesItsFirstSign(t *testing.T) {
	node := outcome{Stdout: []string{"a", "b"}}
	for want, got := range map[string]outcome{
		"line 2 is `c`; in Node, `b`":     {Stdout: []string{"a", "c"}, Exit: 1},
		"line 2 is missing; in Node, `b`": {Stdout: []string{"a"}},
		"the exit code is 1; in Node, 0":  {Stdout: node.Stdout, Exit: 1},
		"refused":                         {Stdout: node.Stdout, trouble: "refused"},
	} {
		d := &difference{got: got, want: node}
		if got.equal(node) || d.String() != want {
			t.Errorf("got %q (equal: %v), want %q", d, got.equal(node), want)
		}
	}
}
