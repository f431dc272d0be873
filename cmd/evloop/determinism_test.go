package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"

	"evloop/engine"
)

var (
	repeats   = flag.Int("repeats", 100, "how often the tests of determinism run each snippet in this process")
	processes = flag.Int("processes", 3, "how often they run each command")
)

var processorCounts = []int{1, 2, 4}

var racySnippets = []struct{ name, host, code string }{
	{"node", "node-cjs@24", `
		setTimeout(() => console.log('timeout', Date.now()));
		setImmediate(() => console.log('immediate', performance.now()));
		Promise.resolve().then(() => console.log(new Map([[{ b: 1, a: 2 }, Symbol('s')]])));`},
	{"worker", "node-cjs@24", `
		const { Worker, isMainThread, parentPort } = require('worker_threads');
		if (isMainThread) new Worker(__filename).on('message', console.log);
		else { console.log('worker'); parentPort.postMessage('message'); }`},
	{"page", "browser", `
		requestAnimationFrame(() => console.log('frame'));
		setTimeout(() => console.log('timeout'));`},
}

func checkSameBytes(t *testing.T, runs int, produce func(processors int) []byte) {
	first := produce(processorCounts[0])
	for i := 1; i < runs; i++ {
		processors := processorCounts[i%len(processorCounts)]
		if again := produce(processors); !bytes.Equal(first, again) {
			t.Fatalf("run %d, with GOMAXPROCS=%d, differs:\n%s", i+1, processors, cmp.Diff(string(first), string(again)))
		}
	}
}

// This test is not parallel, since it sets GOMAXPROCS.
func TestTheSameInputGivesTheSameTraceAndSearch(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, snippet := range racySnippets {
		t.Run(snippet.name, func(t *testing.T) {
			host, config := hostNamed(t, snippet.host), configOf(t, engine.Source{Path: "/snippet.js", Text: snippet.code})
			config.Root, config.Detail = "", engine.WithQueues
			checkSameBytes(t, *repeats, func(processors int) []byte {
				runtime.GOMAXPROCS(processors)
				return traceAndSearch(t, host, config)
			})
		})
	}
}

func traceAndSearch(t *testing.T, host engine.Host, config engine.Config) []byte {
	var text bytes.Buffer
	var faults error
	write := func(value any) { faults = errors.Join(faults, json.NewEncoder(&text).Encode(value)) }
	explorer, err := engine.NewExplorer(host, config, func(event engine.Event) { write(event) })
	if err != nil {
		t.Fatal(err)
	}
	// The search runs ahead in batches whose size depends on GOMAXPROCS, which must not move a cut.
	bounds := engine.DefaultBounds()
	bounds.MaxSchedules = 4
	found := explorer.Explore(bounds)
	write(explorer.Result())
	if write(found); faults != nil || found.Schedules < 2 {
		t.Fatalf("want a search that branches; got %d schedules and %v", found.Schedules, faults)
	}
	return text.Bytes()
}

func TestTheSameCommandPrintsTheSameJSON(t *testing.T) {
	t.Parallel()
	for _, snippet := range racySnippets {
		for _, name := range []string{"run", "explore"} {
			t.Run(snippet.name+"/"+name, func(t *testing.T) {
				checkSameBytes(t, *processes, func(processors int) []byte {
					var stderr bytes.Buffer
					command := exec.CommandContext(t.Context(), "evloop", name, "--format=json", "--host", snippet.host, "-e", snippet.code)
					command.Env, command.Stderr = append(os.Environ(), "GOMAXPROCS="+strconv.Itoa(processors)), &stderr
					stdout, err := command.Output()
					if err != nil || !json.Valid(stdout) {
						t.Fatalf("%v\n%s%s", err, stdout, &stderr)
					}
					return stdout
				})
			})
		}
	}
}
