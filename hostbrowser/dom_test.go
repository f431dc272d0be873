package hostbrowser

import (
	"slices"
	"strings"
	"testing"

	"evloop/engine"
	"evloop/hostbrowser/internal/profile"
)

const domTestMarkup = `<!doctype html><button id=go>Go</button><input id=field><p id=secret hidden></p><form id=form></form>` + "\n"

func runDOMScript(script string, inputs ...engine.Input) (output string, result engine.Result, err error) {
	entry := engine.Source{Path: "/page.html", Text: domTestMarkup + "<script>" + script + "</script>"}
	result, err = engine.Run(&Host{profile: profile.All[0]}, engine.Config{Entry: entry, Inputs: inputs}, func(event engine.Event) {
		if event.Output != nil {
			output += event.Output.Text
		}
	})
	return output, result, err
}

func TestUnmodelledDOMIsRefusedByName(t *testing.T) {
	for script, name := range map[string]string{
		`try { document.createElement('canvas').getContext('2d').font } catch {}`: "CanvasRenderingContext2D.font",
		`secret.attachShadow({ mode: 'open', slotAssignment: 'manual' })`:         "assigned by hand",
		`document.cookie`: "Document.cookie",
		`if (go.offsetHeight) console.log('shown')`:                                                              "offsetHeight",
		`const width = go.offsetWidth; console.log(width === 0)`:                                                 "offsetWidth",
		`const read = () => go.offsetTop; read()`:                                                                "offsetTop",
		`console.log(getComputedStyle(go).color)`:                                                                "getComputedStyle",
		`document.querySelector(':invalid')`:                                                                     ":invalid",
		`go.ontransitionend = () => {}; go.style.transition = 'color 1s'`:                                        "transitionend",
		`const x = new XMLHttpRequest(); x.open('POST', '/'); x.send('a'); x.upload.onload = () => {}`:           "after send()",
		`field.type = 'date'; field.value = 'soon'; field.value`:                                                 "in a date field",
		`const video = go.appendChild(document.createElement('video')); video.onfocus = () => {}; video.focus()`: "only in some browsers",
		`form.requestSubmit()`: "leaving the page",
	} {
		output, result, err := runDOMScript(script)
		if err != nil || output != "" || result.Status != engine.Refused || !strings.Contains(result.Cause, name) {
			t.Errorf("%s: %q, %s %q, %v; want a refusal of %s", script, output, result.Status, result.Cause, err, name)
		}
	}
}

func TestWhatABrowserWouldFireAndTheModelWouldNotIsRefused(t *testing.T) {
	for script, name := range map[string]string{
		`go.onblur = () => {}; go.onclick = () => { go.disabled = true }`:                           "blur event",
		`go.onclick = () => { go.hidden = true; document.activeElement }`:                           "hidden or disabled",
		`go.onmouseleave = () => {}; go.onclick = () => { go.hidden = true }`:                       "mouseleave",
		`document.onclick = () => {}; go.onmousedown = () => { go.hidden = true }`:                  "where a click ends",
		`onmouseup = () => {}; go.onmousedown = () => go.remove()`:                                  "where a click ends",
		`field.autofocus = true; field.onfocus = () => {}`:                                          "autofocus",
		`field.autofocus = true; field.onblur = () => {}`:                                           "blur event of an element with autofocus",
		`onscroll = () => {}; location.hash = 'go'`:                                                 "scroll event",
		`document.createElement('style').onload = () => {}`:                                         "load event of <style>",
		`document.createElement('video').oncanplay = () => {}`:                                      "canplay event of <video>",
		`go.append(Object.assign(document.createElement('link'), { rel: 'preload', onload() {} }))`: "no style sheet",
		`history.back()`: "leaving the page",
		`history.pushState(1, ''); history.back(); history.pushState(2, '')`: "before a traversal has ended",
	} {
		_, result, err := runDOMScript(script, engine.Input{Selector: "#go"})
		if err != nil || result.Status != engine.Refused || !strings.Contains(result.Cause, name) {
			t.Errorf("%s: %s %q, %v; want a refusal of %s", script, result.Status, result.Cause, err, name)
		}
	}
}

func TestHidingTheClickedElementIsHarmlessIfNothingListens(t *testing.T) {
	script := `onblur = () => {}; go.onclick = () => { go.hidden = go.disabled = true; setTimeout(() => console.log('done'), 50) }`
	if output, result, err := runDOMScript(script, engine.Input{Selector: "#go"}); err != nil || output != "done\n" {
		t.Errorf("%q, %q, %v", output, result.Cause, err)
	}
}

func TestForcedReflowIsHarmless(t *testing.T) {
	for _, script := range []string{
		`go.offsetHeight;`, "go.id = 'go'\nvoid go.offsetWidth // reflow\n", `const unused = go.offsetTop;`,
		`go.style.opacity = 0; getComputedStyle(go).opacity;`, `document.querySelector('#go').getBoundingClientRect();`,
	} {
		if output, result, err := runDOMScript(script + `console.log('done')`); err != nil || output != "done\n" {
			t.Errorf("%s: %q, %q, %v", script, output, result.Cause, err)
		}
	}
}

func TestInputThatCannotBeGivenIsAnError(t *testing.T) {
	for reason, input := range map[string]engine.Input{
		"matches no element":       {Selector: "#missing"},
		"not a valid CSS selector": {Selector: "#1"},
		"is hidden":                {Selector: "#secret"},
		"is no text field":         {Selector: "#go", Fills: true, Text: "text"},
	} {
		if _, _, err := runDOMScript("", input); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: %v, want %q", input.Selector, err, reason)
		}
	}
}

func TestInputWaitsForThePageToSettle(t *testing.T) {
	for _, script := range []string{
		`setTimeout(() => { go.onclick = () => console.log('click') }, 2000)`,
		`const id = setInterval(() => console.log('tick'), 100); go.onclick = () => { clearInterval(id); console.log('click') }`,
		`let id; (function again() { id = requestAnimationFrame(again) })(); go.onclick = () => { cancelAnimationFrame(id); console.log('click') }`,
	} {
		output, result, err := runDOMScript(script, engine.Input{Selector: "#go"})
		if err != nil || result.Status != engine.Finished || !strings.HasSuffix(output, "click\n") {
			t.Errorf("%s: %q, %s, %v", script, output, result.Status, err)
		}
	}
}

func TestListenerWithoutInputNamesTheFlag(t *testing.T) {
	for script, flag := range map[string]string{
		`go.onclick = () => {}`:                     "--click='#go'",
		`field.addEventListener('input', () => {})`: "--fill='#field=TEXT'",
	} {
		_, result, _ := runDOMScript(script)
		if !slices.ContainsFunc(result.Notes, func(note string) bool { return strings.Contains(note, flag) }) {
			t.Errorf("%s: the notes %q lack %s", script, result.Notes, flag)
		}
		if _, result, _ = runDOMScript(script, engine.Input{Selector: "#go"}); len(result.Notes) > 0 {
			t.Errorf("%s: with input, the notes are %q", script, result.Notes)
		}
	}
}

func TestGlobalThatNoScriptNamesIsAVariable(t *testing.T) {
	if output, result, err := runDOMScript(`console.log(eval('No' + 'de').name)`); err != nil || output != "Node\n" {
		t.Errorf("%q, %q, %v", output, result.Cause, err)
	}
}

func TestAChainOfIdleCallbacksTypicallyHasOneInEachFrame(t *testing.T) {
	output, _, err := runDOMScript(`let frames = 0;
		const idle = () => { console.log(frames); if (frames < 4) requestIdleCallback(idle) };
		requestAnimationFrame(function frame() {
			if (++frames < 6) requestAnimationFrame(frame);
			if (frames === 2) requestIdleCallback(idle);
		})`)
	if want := "2\n3\n4\n"; err != nil || output != want {
		t.Errorf("got %q, %v; want %q", output, err, want)
	}
}

func TestTheTimeStampsOfEventsMoveInStepsAndNeverBeforeAReading(t *testing.T) {
	output, _, err := runDOMScript(`const stamps = Array.from({ length: 300 }, () => new Event('x').timeStamp);
		console.log(stamps.every((each) => Math.round(each * 1000) % 100 === 0));
		console.log(performance.now() <= new Event('x').timeStamp)`)
	if want := "true\ntrue\n"; err != nil || output != want {
		t.Errorf("got %q, %v; want %q", output, err, want)
	}
}
