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
	"evloop/cmd/evloop/internal/render"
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
		check(t, os.WriteFile(filepath.Join(root, files[i]), []byte(files[i+1]), 0o600))
	}
	return engine.Config{Entry: engine.Source{Path: filepath.ToSlash(root) + "/" + files[0], Text: files[1]}, Root: root}
}

func hostNamed(t testing.TB, name string) (hosts.Choice, engine.Host) {
	spec, err := hosts.Parse(name)
	check(t, err)
	choice := hosts.Choice{Spec: spec}
	host, err := choice.Host()
	check(t, err)
	return choice, host
}

func record(t testing.TB, hostName string, config engine.Config) (*Recording, error) {
	choice, host := hostNamed(t, hostName)
	config.Detail = engine.WithStacks
	recording := NewRecording(config)
	recording.Start(choice)
	result, err := engine.Run(host, config, recording.Event)
	check(t, err)
	return recording, recording.End(result)
}

func explore(t testing.TB, hostName string, config engine.Config) engine.Exploration {
	_, host := hostNamed(t, hostName)
	explorer, err := engine.NewExplorer(host, config, nil)
	check(t, err)
	return explorer.Explore(engine.DefaultBounds())
}

func pageOfRun(t testing.TB, hostName string, config engine.Config) string {
	var page bytes.Buffer
	choice, host := hostNamed(t, hostName)
	_, title, _ := strings.Cut(config.Entry.Path, filepath.ToSlash(config.Root)+"/")
	r := Renderer(render.Options{Stdout: &page, Name: title, Config: config})
	config.Detail = r.Detail()
	r.Start(choice)
	result, err := engine.Run(host, config, r.Event)
	check(t, err)
	r.End(result)
	check(t, r.Conclude(engine.Verdict{Certainty: engine.Fixed}))
	return page.String()
}

func pageOfOutcomes(t testing.TB, hostName string, config engine.Config) string {
	var page bytes.Buffer
	found := explore(t, hostName, config)
	check(t, WriteOutcomes(&page, "race.js", found, func(index int) (*Recording, error) {
		config.Schedule = found.Outcomes[index].Schedule
		return record(t, hostName, config)
	}))
	return page.String()
}

// pageOfHosts adds a host that rejects the snippet.
func pageOfHosts(t testing.TB, config engine.Config, hostNames ...string) string {
	var page bytes.Buffer
	var trials []explain.Trial
	for _, name := range hostNames {
		trials = append(trials, explain.Trial{Host: name, Found: explore(t, name, config)})
	}
	trials = append(trials, explain.Trial{Host: "node-cjs@10", Rejection: "syntax error"})
	check(t, WriteHosts(&page, "quiz.js", trials, func(trial explain.Trial) (*Recording, error) { return record(t, trial.Host, config) }))
	return page.String()
}

func dataOf(t testing.TB, page string) (data pageData) {
	_, text, _ := strings.Cut(page, `type="application/json">`)
	text, _, _ = strings.Cut(text, "</script>")
	check(t, json.Unmarshal([]byte(text), &data))
	return data
}
