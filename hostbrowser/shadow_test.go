package hostbrowser

import (
	"slices"
	"strings"
	"testing"

	"evloop/engine"
	"evloop/hostbrowser/internal/profile"
)

func TestRareFormsOfShadowsAndDialogsAreRefusedByName(t *testing.T) {
	const dialog = `const d = document.body.appendChild(document.createElement('dialog'));`
	for script, name := range map[string]string{
		`secret.attachShadow({ mode: 'open', clonable: true })`:                             "clonable",
		`document.body.attachShadow({ mode: 'open' }); document.body.innerText`:             "innerText around a shadow tree",
		`new CSSStyleSheet().insertRule('p {}')`:                                            "CSSStyleSheet.insertRule",
		`document.write('<p><template shadowrootmode=open shadowrootclonable></template>')`: "shadowrootclonable",
		`document.write('<svg><script href=a.js></' + 'script></svg>')`:                     "external <script> in SVG",
		`postMessage('', { includeUserActivation: true })`:                                  "includeUserActivation",
		dialog + `d.setAttribute('closedby', 'any'); d.showModal()`:                         "a click outside it closes",
		dialog + `d.showModal()`:                                                            "passes through #go",
		dialog + `field.autofocus = true; d.showModal(); d.close()`:                         "back to an element with autofocus",
		dialog + `go.onmouseleave = () => {}; go.onclick = () => d.showModal()`:             "mouseleave",
		dialog + `go.onmousedown = () => d.showModal(); go.onclick = () => {}`:              "where a click ends",
	} {
		_, result, err := runDOMScript(script, engine.Input{Selector: "#go"})
		if err != nil || result.Status != engine.Refused || !strings.Contains(result.Cause, name) {
			t.Errorf("%s: %s %q, %v; want a refusal of %s", script, result.Status, result.Cause, err, name)
		}
	}
}

func TestThePagesTextIsThatOfTheFlatTree(t *testing.T) {
	entry := engine.Source{Path: "/page.html", Text: `<!doctype html><style>b { display: none }</style>
		<div><template shadowrootmode=closed><style>u, ::slotted(s) { display: none }</style>
			<p><slot name=first>no</slot> <b>two</b><u>no</u></p><slot></slot> <slot name=empty>four</slot>
		</template><u>three</u><s>no</s><b>no</b><i slot=first>one</i><i slot=missing>no</i></div>
		<dialog>no</dialog><details>no<summary>five</summary><p>no</p></details>`}
	result, err := engine.Run(&Host{profile: profile.All[0]}, engine.Config{Entry: entry}, func(engine.Event) {})
	if want := []string{"one two", "three four", "five"}; err != nil || !slices.Equal(result.Page, want) {
		t.Errorf("got %q, %v; want %q", result.Page, err, want)
	}
}
