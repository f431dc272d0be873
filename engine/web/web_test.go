package web_test

import (
	"io/fs"
	"os"
	"regexp"
	"testing"
	"testing/fstest"

	"evloop/engine"
	"evloop/engine/web"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

const contract = "../../docs/web-libraries.md"

// minimal runs one script, and supplies only what the page shows.
type minimal struct{ scripts fs.FS }

func (minimal) Name() string            { return "minimal" }
func (minimal) Dialect() engine.Dialect { return engine.Node24 }

func (m minimal) Main(a *engine.Agent, config engine.Config) error {
	a.Hooks.Scripts = m.scripts
	for _, name := range []string{"Event", "EventTarget", "AbortController", "URL"} {
		library, _ := web.Globals{}.LibraryOf(name)
		web.Must(a.Runtime().Set(name, web.Export(a, library, name)))
	}
	script, err := a.CompileScript(config.Entry)
	if err != nil {
		return err
	}
	if thrown := a.Step(a.Queue("script", "the script", engine.StartOf(config.Entry), 0), script); thrown != nil {
		a.Crash(1, thrown, "")
	}
	return nil
}

func TestAThirdHostNeedsOnlyWhatThePageShows(t *testing.T) {
	scripts := fstest.MapFS{}
	for _, block := range regexp.MustCompile("(?s)```cjs\n// (host/\\S+)\n(.*?)```").FindAllStringSubmatch(read(t, contract), -1) {
		scripts[block[1]] = &fstest.MapFile{Data: []byte(block[2])}
	}
	const snippet = `
		const [target, controller] = [new EventTarget(), new AbortController()];
		target.addEventListener('ping', () => console.log('bubbling'), { signal: controller.signal });
		target.addEventListener('ping', () => console.log('capturing'), true);
		target.addEventListener('ping', null);
		controller.signal.onabort = () => console.log(controller.signal.reason.name);
		target.dispatchEvent(new Event('ping'));
		controller.abort();
		target.dispatchEvent(new Event('ping'));
		const url = new URL('../b?x=1', 'https://example.com/a/');
		url.searchParams.append('y', '2 3');
		console.log(url.href);
		for (const mistake of [() => new URL('b'), () => target.dispatchEvent(1), () => new Event()]) {
			try { mistake(); } catch (error) { console.log(error.message); }
		}`
	const want = "capturing\nbubbling\nAbortError\ncapturing\nhttps://example.com/b?x=1&y=2+3\n" +
		"b is no URL\nevent must be of type Event\ntype must be given\n"
	var got string
	result, err := engine.Run(minimal{scripts}, engine.Config{Entry: engine.Source{Path: "/snippet.js", Text: snippet}}, func(event engine.Event) {
		if event.Output != nil {
			got += event.Output.Text
		}
	})
	if err != nil || !result.Status.IsAnswer() || got != want {
		t.Errorf("printed %q and ended as %s: %s, %v", got, result.Status, result.Cause, err)
	}
}

func TestThePageNamesAllThatTheLibrariesAskOfAHost(t *testing.T) {
	page, count := read(t, contract), 0
	use := regexp.MustCompile(`(?:[^\w/'](?:web|services|network|checks|host|errors(?:\(\))?)|require\('host/[\w-]+'\))\.(\w+)`)
	err := fs.WalkDir(os.DirFS("js"), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		for _, match := range use.FindAllStringSubmatch(read(t, "js/"+path), -1) {
			if count++; !regexp.MustCompile("[`.]" + match[1] + `\b`).MatchString(page) {
				t.Errorf("%s uses %s, which the page lacks", path, match[0])
			}
		}
		return nil
	})
	if err != nil || count == 0 {
		t.Errorf("found %d uses: %v", count, err)
	}
}
