package shrink

import (
	"strings"
	"testing"
)

func TestShrinkKeepsWhatMatters(t *testing.T) {
	const program = `first();
try {
  noise(() => {
    more();
  });
  culprit();
} finally {
  noise();
}
later(() => {
  noise();
});
`
	const want = "try {\n  culprit();\n} finally {\n}\n"
	if got := Program(program, func(s string) bool { return strings.Contains(s, "culprit") }); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
