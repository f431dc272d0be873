package hostbrowser_test

import (
	"slices"
	"strings"
	"testing"

	"evloop/engine"
	"evloop/hostbrowser"
)

func resultOfInput(t *testing.T, page string, input engine.Input) engine.Result {
	t.Helper()
	host, err := hostbrowser.New(hostbrowser.Classic, "")
	if err != nil {
		t.Fatal(err)
	}
	config := pageOf(page)
	config.Inputs = []engine.Input{input}
	result, err := engine.Run(host, config, func(engine.Event) {})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestClickNamesWhatItTakesForGranted(t *testing.T) {
	t.Parallel()
	config := pageOf(`<button id=b>go</button><div id=o style="position:fixed;inset:0"></div>
		<script>document.addEventListener('click', (e) => console.log(e.target.id))</script>`)
	config.Inputs = []engine.Input{{Selector: "#b"}, {Selector: "#b"}}
	want := []string{"the page settles between inputs", "nothing covers #b when it is clicked"}
	if got := verdictOfPage(t, config); !slices.Equal(got.Assumptions, want) {
		t.Errorf("the verdict %s takes %q for granted", got.Certainty, got.Assumptions)
	}
}

func TestChildThatMayBeUnderTheClickIsRefusedOnlyIfItMatters(t *testing.T) {
	t.Parallel()
	const markup = `<div id=outer style="display:flex"><b id=one>one</b><b>two</b></div>`
	for script, want := range map[string]engine.Status{
		`outer.onclick = (e) => console.log(e.currentTarget.id)`:       engine.Finished,
		`outer.onclick = () => { outer.textContent = 'done' }`:         engine.Finished,
		`one.addEventListener('keydown', () => {})`:                    engine.Finished,
		`onclick = (e) => console.log(e.target.id)`:                    engine.Refused,
		`outer.onclick = async (e) => console.log(await 0, e.target)`:  engine.Refused,
		`outer.onclick = (e) => setTimeout(() => e.target)`:            engine.Refused,
		`outer.onclick = (e) => console.log(e.eventPhase)`:             engine.Refused,
		`one.onclick = () => {}`:                                       engine.Refused,
		`one.tabIndex = 0`:                                             engine.Refused,
		`outer.onmousedown = () => one.remove()`:                       engine.Refused,
		`outer.onclick = () => document.querySelector('b:hover')`:      engine.Refused,
		`outer.style.pointerEvents = 'none'; outer.onclick = () => {}`: engine.Refused,
	} {
		result := resultOfInput(t, markup+"<script>"+script+"</script>", engine.Input{Selector: "#outer"})
		if result.Status != want || want == engine.Refused && !strings.Contains(result.Cause, "layout, which decides") {
			t.Errorf("%s: %s %q, want %s", script, result.Status, result.Cause, want)
		}
	}
}

func TestTypingThatTheBrowsersTakeDifferentlyIsRefused(t *testing.T) {
	t.Parallel()
	for field, text := range map[string]string{"type=number": "1,5", "type=email": "a@é", "maxlength=2": "a😀", "type=number value=1": "a"} {
		result := resultOfInput(t, "<input "+field+">", engine.Input{Selector: "input", Fills: true, Text: text})
		if result.Status != engine.Refused || !strings.Contains(result.Cause, "typing") {
			t.Errorf("%s: %s %q", field, result.Status, result.Cause)
		}
	}
}
