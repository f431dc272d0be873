package hostbrowser_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"evloop/engine"
	"evloop/hostbrowser"
)

func pageOf(text string) engine.Config {
	return engine.Config{Entry: engine.Source{Path: "/site/page.html", Text: text}}
}

// loadPage returns what a page prints, and its effects after their kinds.
func loadPage(t *testing.T, config engine.Config) (lines []string, explorer *engine.Explorer, err error) {
	t.Helper()
	host, err := hostbrowser.New(hostbrowser.Classic, "")
	if err != nil {
		t.Fatal(err)
	}
	config.Detail = engine.WithSteps
	explorer, err = engine.NewExplorer(host, config, func(event engine.Event) {
		if event.Effect != nil {
			lines = append(lines, string(event.Effect.Kind)+": "+event.Effect.Text)
		} else if event.Output != nil {
			lines = append(lines, strings.TrimSpace(event.Output.Text))
		}
	})
	return lines, explorer, err
}

func TestOnlyTextThatLastsUntilAFrameIsSeen(t *testing.T) {
	lines, _, err := loadPage(t, pageOf(`<p id=p>idle</p><script>setTimeout(() => {
		p.textContent = 'never';
		queueMicrotask(() => p.textContent = 'busy');
		setTimeout(() => p.hidden = true, 100);
	}, 100)</script>`))
	want := []string{
		`paint: the user sees "idle"`, `change: #p reads "never"`, `change: #p reads "busy"`, `paint: the user sees "busy"`,
		`change: #p gets hidden=""`, `paint: the user no longer sees "busy"`,
	}
	if diff := cmp.Diff(want, lines); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestWhatNothingWatchesCostsNoSchedules(t *testing.T) {
	schedules := func(markup, work string) int {
		_, explorer, err := loadPage(t, pageOf(markup+`<script>for (let i = 0; i < 9; i++) setTimeout(() => {`+work+`; console.log(i) }, 7 * i)</script>`))
		if err != nil {
			t.Fatal(err)
		}
		found := explorer.Explore(engine.DefaultBounds())
		if !found.Complete || explorer.Result().Status != engine.Finished {
			t.Fatalf("got %+v", found)
		}
		return found.Schedules
	}
	if plain, busy := schedules("", ""), schedules("<img src=a.png><img src=b.png><p></p>", "document.body.append(i)"); busy > plain {
		t.Errorf("%d schedules with paints and images, and %d without", busy, plain)
	}
}

func TestAScriptGetsItsMarkupAndPreludes(t *testing.T) {
	for _, markup := range []string{"<p>text</p>", "<p>text</p><script src=quiz.js></script>"} {
		lines, _, err := loadPage(t, engine.Config{
			Entry:    engine.Source{Path: "/site/quiz.js", Text: "console.log(find('p').textContent, document.readyState)"},
			Preludes: []engine.Source{{Path: "/site/find.js", Text: "const find = (name) => document.querySelector(name)"}},
			Page:     &engine.Source{Path: "/site/page.html", Text: markup},
		})
		if diff := cmp.Diff([]string{"text loading", `paint: the user sees "text"`}, lines); diff != "" || err != nil {
			t.Error(markup, diff, err)
		}
	}
}

func TestAScriptFromAnotherOriginNeedsAStub(t *testing.T) {
	config := pageOf("<p>\n<script src=https://cdn.example/lib.js></script>")
	_, explorer, err := loadPage(t, config)
	if err != nil {
		t.Fatal(err)
	}
	if result := explorer.Result(); result.Status != engine.Refused || !strings.HasPrefix(result.Cause, "line 2: evloop does not model the script https://cdn.example/lib.js") {
		t.Errorf("got %+v", result)
	}
	config.Stubs = []engine.Stub{{URL: "https://cdn.example/lib.js", Name: "lib.js", Body: []byte("console.log('stub')")}}
	if lines, _, err := loadPage(t, config); strings.Join(lines, "|") != "stub" || err != nil {
		t.Error(lines, err)
	}
}

func TestASyntaxErrorIsShownAgainstThePage(t *testing.T) {
	_, _, err := loadPage(t, pageOf("<p>\r\n<b>é</b><script>let = = 1</script>"))
	fault, ok := errors.AsType[*engine.SyntaxError](err)
	if !ok || fault.Place != (engine.Place{File: "page.html", Line: 2}) || fault.Text[fault.Column:] != "= 1</script>" {
		t.Errorf("got %#v", err)
	}
}
