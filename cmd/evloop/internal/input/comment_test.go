package input

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestDirectives(t *testing.T) {
	for name, c := range map[string]struct {
		source string
		want   []Directive
	}{
		"line comment":       {"// evloop: --queues\nf()", []Directive{{1, "--queues"}}},
		"no spaces":          {"//evloop:--queues", []Directive{{1, "--queues"}}},
		"block comment":      {"/* evloop: --seed 1 */ f()", []Directive{{1, "--seed 1"}}},
		"doc comment":        {"/**\n * A quiz.\n * evloop: --seed=1\n */", []Directive{{3, "--seed=1"}}},
		"after code":         {"f('a\\'b') // evloop: --queues", []Directive{{1, "--queues"}}},
		"after a shebang":    {"#!/usr/bin/env node `\n// evloop: --queues", []Directive{{2, "--queues"}}},
		"CRLF":               {"\r\n// evloop: --queues\r\n", []Directive{{2, "--queues"}}},
		"CR":                 {"\r\r// evloop: --queues\rf()", []Directive{{3, "--queues"}}},
		"several":            {"// evloop: --a\n/* evloop: --b */ // evloop: --c", []Directive{{1, "--a"}, {2, "--b"}, {2, "--c"}}},
		"tenth line":         {strings.Repeat("\n", 9) + "// evloop: --queues", []Directive{{10, "--queues"}}},
		"after a regex":      {"x = /'/\n// evloop: --queues", []Directive{{2, "--queues"}}},
		"typographic dash":   {"// evloop: —queues", []Directive{{1, "—queues"}}},
		"dashes left out":    {"// evloop: host=node", []Directive{{1, "host=node"}}},
		"eleventh line":      {strings.Repeat("\n", 10) + "// evloop: --queues", nil},
		"in a string":        {`f("// evloop: --queues", '/* evloop: --queues */')`, nil},
		"in a template":      {"f(`\n// evloop: --queues\n`)", nil},
		"label":              {"evloop: --i", nil},
		"prose":              {"// evloop: a quiz", nil},
		"not at the start":   {"// try evloop: --queues", nil},
		"trailing backslash": {"'\\", nil},
	} {
		if diff := cmp.Diff(c.want, Directives(c.source)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestWords(t *testing.T) {
	for text, want := range map[string][]string{
		"--a  b\t--c=d":                  {"--a", "b", "--c=d"},
		`--prelude "my file.js"`:         {"--prelude", "my file.js"},
		`--prelude='it"s 中文.js' --b ""`:  {`--prelude=it"s 中文.js`, "--b", ""},
		`--prelude=lib\helpers.js`:       {`--prelude=lib\helpers.js`},
		"--a\u00a0--b\u3000--c":          {"--a", "--b", "--c"},
		`--prelude=a"b c"'d e'f --queue`: {"--prelude=ab cd ef", "--queue"},
	} {
		got, err := Directive{Text: text}.Words()
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%s: %v %s", text, err, diff)
		}
	}
	if words, err := (Directive{Text: `--prelude "open`}).Words(); err == nil {
		t.Errorf("an open quote gave %q and no error", words)
	}
}
