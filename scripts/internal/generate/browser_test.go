package generate

import (
	"strings"
	"testing"

	"github.com/dop251/goja"
)

func TestBrowserProgramsCompileAndUseEveryRule(t *testing.T) {
	t.Parallel()
	var all strings.Builder
	for seed := range uint64(200) {
		program := Browser(seed)
		if _, err := goja.Compile("", program, false); err != nil || program != Browser(seed) {
			t.Fatalf("seed %d does not give one valid program: %v", seed, err)
		}
		_, body, _ := strings.Cut(program, "function main")
		all.WriteString(body)
	}
	for _, r := range browserTasks["statement"] {
		if start, _, _ := strings.Cut(r.text, "$"); !strings.Contains(all.String(), start) {
			t.Errorf("no program has %s", r.text)
		}
	}
}
