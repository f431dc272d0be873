package document

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestNestingIsFollowedOnlySoFar(t *testing.T) {
	var text strings.Builder
	for _, depth := range []int{20, 100_000} {
		text.WriteString(strings.Repeat("- ", depth) + "```js\n" + strings.Repeat("  ", depth) + "f()\n\nA paragraph.\n\n")
	}
	name := filepath.Join(t.TempDir(), "a.md")
	if err := os.WriteFile(name, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	if d, err := Load(name); err != nil || len(d.Snippets) != 1 {
		t.Errorf("want only the shallow fence; the error is %v", err)
	}
}
