package viewer

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/runner"
	"evloop/engine"
)

const quiz = `async function load() {
  console.log('load');
  await null;
  console.log('loaded');
}
setTimeout(() => console.log('timeout'), 0);
load().then(() => console.log('saved'));
process.nextTick(() => console.log('tick'));
`

const race = `Promise.resolve().then(() => console.log('then'));
setTimeout(() => console.log('timeout'));
setImmediate(() => console.log('immediate'));
`

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// configOf takes pairs of a file's name and its text. The first is the entry.
func configOf(t testing.TB, files ...string) engine.Config {
	root, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	for i := 2; i < len(files); i += 2 {
		check(t, os.MkdirAll(filepath.Join(root, filepath.Dir(files[i])), 0o700))
		check(t, os.WriteFile(filepath.Join(root, files[i]), []byte(files[i+1]), 0o600))
	}
	return engine.Config{Entry: engine.Source{Path: filepath.ToSlash(root) + "/" + files[0], Text: files[1]}, Root: root}
}

var inProcess = oracle.Oracle{Runner: runner.InProcess{}}

func requestFor(t testing.TB, hostName string, config engine.Config) runner.Request {
	spec, err := hosts.Parse(hostName)
	check(t, err)
	bounds := engine.DefaultBounds()
	bounds.NamesRaces = true
	return runner.Request{Host: hosts.Request{Spec: spec}, Config: config, Bounds: bounds}
}

func explore(t testing.TB, hostName string, config engine.Config) oracle.Findings {
	found, err := inProcess.Explore(t.Context(), requestFor(t, hostName, config))
	check(t, err)
	return found
}

func pageOfRun(t testing.TB, hostName string, config engine.Config) string {
	return pageWith(t, hostName, render.Options{Config: config})
}

func pageWith(t testing.TB, hostName string, options render.Options) string {
	var page bytes.Buffer
	config := options.Config
	_, title, _ := strings.Cut(config.Entry.Path, filepath.ToSlash(config.Root)+"/")
	options.Stdout, options.Name = &page, title
	r := Renderer(options)
	_, err := inProcess.Run(t.Context(), requestFor(t, hostName, config), r)
	check(t, err)
	check(t, r.Conclude(engine.Verdict{Certainty: engine.Fixed}))
	return page.String()
}

func pageOfOutcomes(t testing.TB, config engine.Config) string {
	var page bytes.Buffer
	options := render.Options{Stdout: &page, Name: "race.js", Entry: "race.js", Config: config}
	check(t, WriteOutcomes(t.Context(), options, inProcess, runner.Request{Config: config}, explore(t, "node-cjs@24", config)))
	return page.String()
}

// pageOfHosts adds a host that rejects the snippet.
func pageOfHosts(t testing.TB, config engine.Config, hostNames ...string) string {
	var page bytes.Buffer
	var trials []explain.Trial
	for _, name := range hostNames {
		trials = append(trials, explain.Trial{Host: name, Found: explore(t, name, config).Exploration})
	}
	trials = append(trials, explain.Trial{Host: "node-cjs@10", Rejection: "syntax error"})
	check(t, WriteHosts(t.Context(), render.Options{Stdout: &page, Name: "quiz.js", Config: config}, inProcess, runner.Request{Config: config}, trials))
	return page.String()
}

func dataOf(t testing.TB, page string) (data Page) {
	_, text, _ := strings.Cut(page, `type="application/json">`)
	text, _, _ = strings.Cut(text, "</script>")
	check(t, json.Unmarshal([]byte(text), &data))
	return data
}
