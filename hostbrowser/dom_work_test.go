package hostbrowser_test

import (
	"strings"
	"testing"

	"evloop/engine"
)

func verdictOfPage(t *testing.T, config engine.Config) engine.Verdict {
	t.Helper()
	_, explorer, err := loadPage(t, config)
	if err != nil {
		t.Fatal(err)
	}
	return explorer.Verdict(engine.DefaultBounds())
}

func TestDOMWorkGrowsWithItsSize(t *testing.T) {
	t.Parallel()
	for name, work := range map[string]string{
		"parsing":     `document.createElement('div').innerHTML = '<p>text</p>'.repeat(size * 5)`,
		"making":      `for (let i = 0; i < size * 8; i++) document.createElement('p')`,
		"cloning":     `for (let i = 0; i < size / 20; i++) list.cloneNode(true)`,
		"moving":      `for (let i = 0; i < size / 20; i++) document.body.append(list)`,
		"selecting":   `for (let i = 0; i < size; i++) list.querySelector('li > b')`,
		"serialising": `for (let i = 0; i < size / 5; i++) list.innerHTML`,
		"text":        `for (let i = 0; i < size; i++) list.title = text`,
		"layout":      `for (let i = 0; i < size / 20; i++) { list.className = i; list.offsetHeight; }`,
	} {
		for size, want := range map[string]engine.Certainty{"1": engine.Fixed, "2000": engine.TimingDependent} {
			t.Run(name+"/"+size, func(t *testing.T) {
				t.Parallel()
				page := `<ul id=list>` + strings.Repeat("<li>item", 100) + `</ul><script>const size = ` + size + `, text = 'x'.repeat(1000);
					setTimeout(() => console.log('A'), 30); ` + work + `; setTimeout(() => console.log('B'), 10)</script>`
				if got := verdictOfPage(t, pageOf(page)); got.Certainty != want {
					t.Errorf("the verdict is %s, want %s; %s", got.Certainty, want, got.Reason)
				}
			})
		}
	}
}

func TestRenderingInChunksCostsASearchNothing(t *testing.T) {
	t.Parallel()
	page := `<body><script>let left = 20; (function next() {
		document.body.insertAdjacentHTML('beforeend', '<p>text</p>'.repeat(200));
		if (--left > 0) setTimeout(next); else console.log('done');
	})()</script>`
	if got := verdictOfPage(t, pageOf(page)); got.Certainty != engine.Fixed {
		t.Errorf("the verdict is %s; %s", got.Certainty, got.Reason)
	}
}

func TestParserMayPauseInLongMarkup(t *testing.T) {
	t.Parallel()
	page := `<script>setTimeout(() => console.log('timer'))</script>` + strings.Repeat("<p>text</p>", 5000)
	if got := verdictOfPage(t, pageOf(page)); got.Certainty != engine.Unknown || !strings.Contains(got.Reason, "may pause") {
		t.Errorf("the verdict is %s; %s", got.Certainty, got.Reason)
	}
}
