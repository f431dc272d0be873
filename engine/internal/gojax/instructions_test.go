package gojax

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// An upgrade of goja that adds an instruction is sound but slow, and one that renames an instruction leaves a dead entry.
func TestEachOfGojasInstructionsIsDescribed(t *testing.T) {
	folder, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", "github.com/dop251/goja").Output()
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), "vm.go"))
	if err != nil {
		t.Fatal(err)
	}
	// These declare variables as a program runs, or are for async functions, which lowering leaves none of.
	unknown := regexp.MustCompile(`^(bindVars|bindGlobal|deleteVar|callEval.*)$|[aA]sync`)
	var names []string
	for _, match := range regexp.MustCompile(`(?m)^func \((?:\w+ )?\*?_?(\w+)\) exec\(`).FindAllSubmatch(source, -1) {
		name := string(match[1])
		if _, isDescribed := instructionKinds()[name]; isDescribed == unknown.MatchString(name) {
			t.Errorf("%s is described: %t", name, isDescribed)
		}
		names = append(names, name)
	}
	for name := range instructionKinds() {
		if !slices.Contains(names, name) {
			t.Errorf("goja has no %s", name)
		}
	}
}
