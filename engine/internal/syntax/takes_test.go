package syntax_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"evloop/engine/internal/syntax"
)

func TestFindTakes(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{"a.js", "f(); // evloop: takes 1ms..1s\r\ng() /* evloop: takes 5ms */", "1: 1 to 1000 ms; 2: 5 ms"},
		{"a.js", "#!/bin/x\nf(); // the query // evloop: takes 5ms", "2: 5 ms"},
		{"a.js", "f(() => {\n g(/[)']/, ')');\n}, 5); // evloop: takes 5ms", "1: 5 ms; 3: 5 ms"},
		{"a.js", "f(() => { // evloop: takes 1ms\n}); // evloop: takes 5ms", "1: 1 ms; 2: 5 ms"},
		{"a.js", "`${f() // evloop: takes 5ms\n}`", "1: 5 ms"},
		{"a.ts", "enum E { A }\n\nf<E>((x: E) => x); // evloop: takes 5ms", "3: 5 ms"},
		{"a.js", "f('// evloop: takes x');\n`\nf(); // evloop: takes 5ms\n`;\n/[// evloop: takes x]/", ""},
		{"a.js", "// f(); // evloop: takes 5ms\n/*\nf(); // evloop: takes 5ms\n*/", ""},
		{"a.js", "f(); // evloop: takesover", ""},
		{"a.js", "f(); // evloop: takes", "give a time"},
		{"a.js", "f(); // evloop: takes 1..5ms", "give a time"},
		{"a.js", "f(); // evloop: takes 5ms or so", "give a time"},
		{"a.js", "f(); // evloop: takes 5ms..1ms", "as in 1ms..5ms"},
		{"a.js", "f();\n// evloop: takes 5ms\ng();", "at the end of the line"},
	} {
		tree, err := syntax.Parse(c.path, c.text, syntax.Script, "")
		if err != nil {
			t.Fatal(err)
		}
		byLine, err := tree.File.FindTakes()
		var found []string
		for _, line := range slices.Sorted(maps.Keys(byLine)) {
			found = append(found, fmt.Sprintf("%d: %s", line, byLine[line].Latency))
		}
		if got := strings.Join(found, "; "); err == nil && got != c.want || err != nil && (c.want == "" || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%q gives %q, %v; want %q", c.text, got, err, c.want)
		}
	}
}
