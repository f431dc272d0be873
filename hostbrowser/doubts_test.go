package hostbrowser_test

import (
	"strings"
	"testing"

	"evloop/engine"
	"evloop/hostbrowser"
)

func TestGuessIsDoubtedOnlyWhereItIsSeen(t *testing.T) {
	t.Parallel()
	const (
		request = `const x = new XMLHttpRequest(); x.open('GET', 'page.html'); x.send();`
		reader  = `const w = new Worker(URL.createObjectURL(new Blob(["new Blob(['a']).text().then(postMessage); postMessage('up')"])));`
	)
	padding := "<!--" + strings.Repeat(" ", 20_000) + "-->"
	for _, c := range []struct{ browser, unseen, seen, reason string }{
		{"chromium", `p.style.width = 'wide'`, `p.style.width`, "the style of #p"},
		{"chromium", `p.style.display = 'none'`, `p.style.display = 'hidden'`, "the style of #p"},
		{"chromium", `p.style.color = 'sky'`, `p.getAttribute('style')`, "the style of #p"},
		{"chromium", `p.style.marginTop = p.style.marginLeft = 0`, `document.body.innerHTML`, "the style of #p"},
		{"chromium", `p.style.filter = 'dim'`, `new MutationObserver(() => {}).observe(p, { attributes: true }); p.style.filter = 'dark'`, "the style of #p"},
		{"chromium", request + `x.onload = () => x.getResponseHeader('content-type')`, `x.onprogress = () => {}`, "how many progress events"},
		{"chromium", request, `x.onload = () => x.getResponseHeader('date')`, "more headers"},
		{"chromium", `addEventListener('error', (e) => e.lineno); setTimeout(() => { p.a.b = 1 })`, `addEventListener('error', (e) => e.colno)`, "colno"},
		{"chromium", `try { new URL() } catch (e) { console.log(e.name) }`, `try { new URL() } catch (e) { if (e.message.includes('present')) console.log(1) }`, "wording of an error"},
		{"chromium", `p.innerHTML = '<style>@media (width < 9px) { a { display: none } }</style><a href=#>a</a><input>'; p.lastChild.focus()`, `p.children[1].focus()`, "@media"},
		{"firefox", `new Blob(['a']).text()`, reader + `w.onmessage = () => { for (let i = 0; i < 1e8; i++); }`, "busy page"},
		{"firefox", `document.write('<script src=missing.js async></' + 'script>'); setTimeout(() => {})`, `const c = new MessageChannel(); c.port1.onmessage = () => {}; c.port2.postMessage(0)`, "behind tasks"},
	} {
		t.Run(c.seen, func(t *testing.T) {
			t.Parallel()
			verdictOf := func(script string) engine.Verdict {
				host, err := hostbrowser.New(hostbrowser.Classic, c.browser)
				if err != nil {
					t.Fatal(err)
				}
				explorer, err := engine.NewExplorer(host, pageOf("<!doctype html><p id=p></p><script>"+script+"</script>"+padding), nil)
				if err != nil {
					t.Fatal(err)
				}
				return explorer.Verdict(engine.DefaultBounds())
			}
			if got := verdictOf(c.unseen); got.Certainty != engine.Fixed {
				t.Errorf("unseen, the verdict is %s; %s", got.Certainty, got.Reason)
			}
			if got := verdictOf(c.unseen + "; " + c.seen); got.Certainty != engine.Unknown || !strings.Contains(got.Reason, c.reason) {
				t.Errorf("seen, the verdict is %s; %s", got.Certainty, got.Reason)
			}
		})
	}
}
