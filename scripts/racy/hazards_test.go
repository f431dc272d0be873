package racy

import (
	"testing"

	"evloop/engine"
	"evloop/hostnode"
)

// A check of fixed verdicts proves little on programs that rarely get one.
func TestHazardProgramsRunAndManyAreFixed(t *testing.T) {
	const programs = 60
	versions, verdicts := hostnode.Versions(hostnode.CommonJS), map[engine.Certainty]int{}
	for seed := range uint64(programs) {
		target := Target{Node: versions[int(seed)%len(versions)], Light: true}
		text := HazardProgram(seed, target)
		if text != HazardProgram(seed, target) {
			t.Fatalf("seed %d gave two programs", seed)
		}
		host, err := hostnode.New(hostnode.CommonJS, target.Node)
		if err != nil {
			t.Fatal(err)
		}
		explorer, err := engine.NewExplorer(host, engine.Config{Entry: engine.Source{Path: "/main.js", Text: text}}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if result := explorer.Result(); result.Status != engine.Finished || result.Exit != 0 {
			t.Errorf("on %s, this exits with %d %s:\n%s", host.Name(), result.Exit, result.Cause, text)
		}
		verdicts[explorer.Verdict(engine.DefaultBounds()).Certainty]++
	}
	if fixed := verdicts[engine.Fixed]; fixed < programs*2/5 || fixed > programs*4/5 {
		t.Errorf("the verdicts are %v", verdicts)
	}
}
