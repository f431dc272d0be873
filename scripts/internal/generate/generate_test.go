package generate

import (
	"regexp"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
)

var targets = []Target{{Node: 10}, {Node: 18}, {Node: 24}, {Node: 24, Module: true}}

func TestSeedDecidesTheProgram(t *testing.T) {
	target := Target{Node: 24}
	seen := map[string]bool{}
	for seed := range uint64(20) {
		program := RaceFree(seed, target)
		if again := RaceFree(seed, target); again != program {
			t.Errorf("seed %d gave two programs", seed)
		}
		if seen[program] {
			t.Errorf("seed %d repeats an earlier program", seed)
		}
		seen[program] = true
	}
}

func TestProgramsParse(t *testing.T) {
	for _, target := range targets {
		// esbuild rejects a top-level await in CommonJS.
		options := api.TransformOptions{Format: api.FormatCommonJS}
		if target.Module {
			options.Format = api.FormatESModule
		}
		for seed := range uint64(50) {
			for _, fault := range api.Transform(RaceFree(seed, target), options).Errors {
				t.Errorf("%+v, seed %d: %s in %s", target, seed, fault.Text, fault.Location.LineText)
			}
		}
	}
}

func TestEveryRuleIsUsed(t *testing.T) {
	used := map[*rule]bool{}
	var w *writer
	for seed := range uint64(300) {
		w = newWriter(seed, Target{Node: 24}, language, raceFreeScenes, harmlessHazards, nodeHazards)
		w.used = used
		w.program()
	}
	for symbol, rules := range w.grammar {
		for _, r := range rules {
			if !used[r] {
				t.Errorf("no program writes %s as %q", symbol, r.text)
			}
		}
	}
}

func TestNode10GetsNothingNewer(t *testing.T) {
	newer := regexp.MustCompile(`queueMicrotask|allSettled|\.any\(|\.try\(|withResolvers|fromAsync|node:|timers\.|\?[.?]`)
	for seed := range uint64(100) {
		if found := newer.FindString(RaceFree(seed, Target{Node: 10})); found != "" {
			t.Errorf("seed %d uses %s", seed, found)
		}
	}
}

func TestModulesAwaitAtTheTopLevel(t *testing.T) {
	for seed := range uint64(50) {
		if strings.Contains(RaceFree(seed, Target{Node: 24, Module: true}), "\nawait ") {
			return
		}
	}
	t.Error("no module has a top-level await")
}
