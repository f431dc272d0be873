package engine_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"evloop/engine"
	"evloop/hostnode"
)

func TestZZ(t *testing.T) {
	for _, f := range strings.Fields(os.Getenv("F")) {
		text, _ := os.ReadFile(f)
		format := hostnode.CommonJS
		if strings.HasSuffix(f, ".mjs") {
			format = hostnode.ESModule
		}
		host, _ := hostnode.New(format, 24)
		start := time.Now()
		b := engine.DefaultBounds()
		b.MaxSchedules = 400
		found := engine.Prove(host, engine.Config{Test: engine.TestChoice{Name: os.Getenv("T")}, Entry: engine.Source{Path: f, Text: string(text)}, Root: filepath.Dir(f), Dir: filepath.Dir(f)}, b)
		fmt.Println(filepath.Base(f), found.Complete, found.Reason, "runs", found.Schedules, "outcomes", len(found.Outcomes), time.Since(start))
		for _, o := range found.Outcomes[:min(4, len(found.Outcomes))] {
			fmt.Printf("   %.150s\n", fmt.Sprint(o.Output, o.Exit))
		}
	}
}

func TestYY(t *testing.T) {
	f := os.Getenv("F")
	text, _ := os.ReadFile(f)
	host, _ := hostnode.New(hostnode.CommonJS, 24)
	b := engine.DefaultBounds()
	b.MaxSchedules = 6
	start := time.Now()
	e, _ := engine.NewExplorer(host, engine.Config{Entry: engine.Source{Path: f, Text: string(text)}, Root: filepath.Dir(f), Dir: filepath.Dir(f)}, nil)
	fmt.Println(time.Since(start))
	found := e.Explore(b)
	fmt.Println(found.Schedules, len(found.Outcomes), found.Reason, found.Verdict.Certainty, time.Since(start))
}
