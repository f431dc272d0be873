package site

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"evloop/cmd/evloop/internal/browsertest"
)

// snippet is that of web/js/snippet.js.
type snippet struct {
	Code     string `json:"code"`
	Language string `json:"language,omitempty"`
	Markup   string `json:"markup,omitempty"`
	Clicks   string `json:"clicks,omitempty"`
	Flags    string `json:"flags,omitempty"`
}

// user is someone at the page, who has no drafts yet.
type user struct {
	browsertest.Page
	t      *testing.T
	server *server
}

// linkTo is a second writer of links, so that those which people have shared keep working.
func (u user) linkTo(s snippet) string {
	var deflated bytes.Buffer
	zipper := zlib.NewWriter(&deflated)
	_, err := zipper.Write([]byte(browsertest.Literal(s)))
	check(u.t, err)
	check(u.t, zipper.Close())
	return u.server.url + "#code=" + base64.RawURLEncoding.EncodeToString(deflated.Bytes())
}

// follow goes to a link within the open page, which saves loading the engine again.
func (u user) follow(link string) { u.Do("location.href = " + browsertest.Literal(link)) }

const editorRoot = "document.querySelector('#editor').shadowRoot"

func (u user) selectAll() {
	u.Click("#editor")
	u.PressWithControl("a")
}

// write replaces the editor's text by keys. The editor closes brackets and quotes, and then types over them.
func (u user) write(text browsertest.Key) {
	u.selectAll()
	u.Press(browsertest.Backspace + text)
}

// paste replaces the editor's text at once.
func (u user) paste(text string) {
	u.selectAll()
	u.Do("const clipboardData = new DataTransfer(); clipboardData.setData('text/plain', " + browsertest.Literal(text) + ");" +
		editorRoot + ".querySelector('.cm-content').dispatchEvent(Object.assign(new Event('paste', { cancelable: true }), { clipboardData }))")
}

func (u user) editorHas(want string) {
	u.t.Helper()
	u.ComesTo("[..." + editorRoot + ".querySelectorAll('.cm-line')].map((line) => line.textContent).join('\\n') === " + browsertest.Literal(want))
}

func (u user) choose(menu, value string) {
	u.Do("const menu = document.querySelector(" + browsertest.Literal(menu) + "); menu.value = " + browsertest.Literal(value) + `;
		for (const type of ['input', 'change']) menu.dispatchEvent(new Event(type))`)
}

const (
	printed      = ".printed code"
	firstExample = "start|loading|end|loaded|then|timeout"
)

func TestThePage(t *testing.T) {
	inEachBrowser(t, func(t *testing.T, page browsertest.Page, s *server) {
		for _, c := range []struct {
			name string
			test func(user)
		}{
			{"first", firstVisit}, {"views", views}, {"problems", problems}, {"links", links}, {"hostile", hostileLink}, {"runaway", runaways},
			{"pastes", pastes},
		} {
			t.Run(c.name, func(t *testing.T) {
				u := user{page.For(t), t, s}
				u.Open(s.url + blankPage)
				u.Do("localStorage.clear()")
				s.takeServed()
				c.test(u)
			})
		}
	})
}

func firstVisit(u user) {
	u.Open(u.server.url)
	u.Shows(printed, firstExample)
	if names := u.server.takeServed(); slices.Contains(names, "esbuild.bin") {
		u.t.Errorf("the first answer took %s", names)
	} else if _, gzipped := u.server.sizeOf(u.t, names); gzipped > 7_000_000 {
		u.t.Errorf("the first answer took %d bytes, gzipped", gzipped)
	}

	// Keys that step through a run are plain keys in the editor.
	const text = "setTimeout(console.log, 0, 1); console.log(2)"
	u.write(text + browsertest.Home + browsertest.Right)
	u.Shows(printed, "2|1")
	u.Shows("#position", "End")
	u.Press(browsertest.Tab)
	u.ComesTo("document.activeElement.matches('#settings summary')")
	u.Click("#editor")
	u.PressWithControl(browsertest.Enter)
	u.Press(browsertest.Home + browsertest.Right)
	u.Says("#action", "in the timer queue")
	u.ComesTo(editorRoot + ".querySelector('.current')")
	u.Reload()
	u.editorHas(text)

	u.choose("#choose-host", "browser@firefox")
	u.Shows("#host", "on browser@firefox")
	u.Click("[data-text=markup]")
	u.write("<br id=go>")
	u.Click("[data-text=code]")
	u.write("console.log(go.tagName)")
	u.Click("#last")
	u.Shows(printed, "BR")
}

func views(u user) {
	u.Open(u.linkTo(snippet{Code: "setTimeout(() => console.log('a'));\nsetImmediate(() => console.log('b'));\nprocess.nextTick(() => console.log('c'));"}))
	u.Shows("#verdict b", "Race")
	u.Click("#views [data-view=orders]")
	u.Shows("#columns code", "c|a|b|c|b|a")
	u.Shows("#columns .differs code", "a|b")
	u.Click("#columns [data-run='1']")
	u.Says("#columns", "First setImmediate callback, line 2.")
	u.Says(".fork", "where order 1 has “a”")

	u.Click("#views [data-view=why]")
	u.Shows("#lines code", "c|a|b")
	u.Click("#lines [data-line='3']")
	u.Click("#lines [data-line='1']")
	u.Says("#explanation", "Fixed b cannot come first")
	u.Click("#explanation .link")
	u.Says("#heading", "#2 nextTick callback")

	u.Click("#views [data-view=hosts]")
	u.Shows("#columns button", "node-cjs@24|node-esm@24|node-cjs@10|browser")
	u.Says("#columns section:last-child", "setImmediate is not defined")

	u.follow(u.linkTo(snippet{Code: "go.onclick = () => console.log('clicked')", Markup: "<button id=go>Go</button>", Clicks: "#go"}))
	u.Shows(printed, "clicked")
}

func problems(u user) {
	u.server.withhold("esbuild.bin")
	u.Open(u.linkTo(snippet{Code: "\nconsole.log('😀', 1 oops);"}))
	u.Says("#failure", "could not load the parser")
	u.server.withhold("")
	u.Click("#again")
	u.Says("#problem", "snippet.js:2 Syntax error")
	u.ComesTo(editorRoot + ".querySelector('.cm-lintRange-error')?.textContent === 'oops'")

	u.write("console.log(1 as number)")
	u.choose("#language", "ts")
	u.Shows(printed+", #problem, #failure", "1")
	u.write("require('child_process').spawn('x')")
	u.Says("#problem", "snippet.ts:1 evloop does not model")
	u.write("// evloop: --unti=1s")
	u.Says("#problem", "snippet.ts:1 in the evloop comment: there is no flag --unti; did you mean --until?")
}

func pastes(u user) {
	u.Open(u.server.url)
	for _, c := range []struct{ pasted, code, file string }{
		{"\ufeff```js\r\nconsole.log('你好')\r\n```\r\n", "console.log('你好')\n", "snippet.js"},
		{"<a id=go></a><script>go.onclick = () => console.log(1)</script>", "", "page.html"},
		{"```\nrequire('express')", "require('express')", "snippet.js"},
		{"```js\na\n```\n```js\nb\n```", "", "snippet.js"},
		{"~~~TypeScript\nlet a: 1\n~~~", "let a: 1\n", "snippet.ts"},
	} {
		u.paste(c.pasted)
		u.editorHas(cmp.Or(c.code, c.pasted))
		u.Shows("[data-text=code]", c.file)
	}
	u.paste("<a id=go>Go</a><script>go.onclick = () => console.log('clicked')</script>")
	u.Shows("#suggested", "Click #go")
	u.Click("#suggested")
	u.Shows(printed, "clicked")
	u.follow(u.linkTo(snippet{Code: "require('express')"}))
	u.Says("#remark", "The playground has no packages")

	// Neither a visit to the other mode nor another tab's edit takes the text away.
	u.Click("#modes [data-mode=practice]")
	u.Shows("#kept", "")
	u.Click("#modes [data-mode=play]")
	u.Shows("#kept", "From a link")
	u.paste("'mine'")
	u.Do(`const other = document.body.appendChild(document.createElement('iframe')).contentWindow;
		window.draft = history.state.draft;
		other.localStorage['evloop-draft:' + draft] = JSON.stringify({ snippet: { code: 'theirs' }, time: Date.now() + 1 })`)
	u.ComesTo("history.state.draft !== draft")
	u.Reload()
	u.editorHas("'mine'")
}

func links(u user) {
	const own = "console.log('mine')"
	u.Open(u.server.url)
	u.write(own)
	u.Shows(printed, "mine")

	theirs := snippet{Code: "setInterval(() => console.log('é'), 1000)", Flags: "--until=2500ms"}
	u.follow(u.linkTo(theirs) + "&step=2")
	u.Shows("#position", "Step 2 of 3")
	u.Click("#forward")
	u.Click("#share")
	u.Says("#shared", "It holds the snippet")
	link := browsertest.Evaluate[string](u.Page, "document.querySelector('#link').value")
	u.Open(link)
	u.Shows(printed+", #position", "é|Step 2 of 3")

	// An edit makes a second draft, which a reload finds.
	u.write("console.log('edited')")
	u.Reload()
	u.editorHas("console.log('edited')")
	u.ComesTo("/edited[^]*mine/.test(document.querySelector('#open').textContent)")

	cut, _, _ := strings.Cut(link, "&")
	for address, fault := range map[string]string{
		cut[:len(cut)-3]: "damaged", u.linkTo(snippet{Language: "../x"}): "damaged",
		u.linkTo(snippet{Code: strings.Repeat(" ", 2_000_000)}): "too large",
	} {
		u.follow(address)
		u.Says("#notice", "This link is "+fault)
		u.Click("#notice button")
		u.editorHas("console.log('edited')")
	}
}

func hostileLink(u user) {
	const markup = `<img src=x onerror="window.ran = true"><script>window.ran = true</script>`
	text := browsertest.Literal(markup)
	u.Open(u.linkTo(snippet{Code: "window.ran = true; console.log(" + text + "); setTimeout(console.log, 0, " + text + ")", Markup: markup}) + "&view=why&why=1,2")
	u.Shows("#explanation h3", markup+" is printed before "+markup)
	u.Click("#views [data-view=hosts]")
	u.Says("#columns code", markup)
	u.ComesTo("!window.ran && document.images.length === 0 && document.scripts.length === 1")
	if names := u.server.takeServed(); slices.Contains(names, "x") {
		u.t.Errorf("the page asked for %s", names)
	}
}

func runaways(u user) {
	u.Open(u.server.url)
	for _, c := range []struct{ code, flags, where, message string }{
		{"console.log('so far'); for (let s = ''; ; ) s = String([s.length]);", "--timeout=1s", "#remark", "took more than 1s"},
		{"(function again() { queueMicrotask(again.bind(null, Math.random())); })()", "--timeout=1s", "#remark", "No full answer"},
		{"/^(a+)+\\1$/.test('a'.repeat(99) + '!')", "--timeout=1s", "#failure", "took more than 1s"},
		{"for (const all = []; ; ) all.push(new Uint8Array(5e7))", "--max-memory=200MiB " + patient, "#failure", "out of memory; the limit is 200MiB"},
		{"const a = [1]; a.push(a); a.flat(Infinity)", patient, "#failure", "used up the browser’s stack"},
	} {
		u.follow(u.linkTo(snippet{Code: c.code, Flags: c.flags}))
		u.editorHas(c.code)
		u.Says(c.where, c.message)
	}

	u.follow(u.linkTo(snippet{Code: "let n = 0; setInterval(() => console.log(++n), 2000)", Flags: "--max-steps=9"}))
	u.Shows("#suggested", "Show the first 5s")
	u.Click("#suggested")
	u.Shows(printed+", #remark", "1|2")

	// An edit or the button ends a run that is allowed to go on.
	u.follow(u.linkTo(snippet{Code: "/^(a+)+\\1$/.test('a'.repeat(98) + '!')", Flags: patient}))
	u.Shows("#stop", "Stop")
	u.ComesTo("!document.querySelector('#verdict').checkVisibility({ visibilityProperty: true })")
	u.Click("#stop")
	u.Shows("#failure", "You stopped the run.")
	u.Click("#again")
	u.Shows("#stop, #failure", "Stop")
	u.write("console.log('alive')")
	u.Shows(printed+", #failure", "alive")
}

func TestEveryExampleOnAPhone(t *testing.T) {
	s, tab := serve(t), browsertest.StartChromium(t)
	u := user{browsertest.InTab(tab, t), t, s}
	check(t, chromedp.Do(tab, chromedp.EmulateViewport(320, 640)))
	u.Open(s.url)
	u.Shows(printed, firstExample)
	examples := browsertest.Evaluate[[]string](u.Page, `[...document.querySelectorAll('#open [value^=example]')].map(({ value }) => value)`)
	if len(examples) == 0 {
		t.Fatal("there is no example")
	}
	for _, example := range examples {
		u.choose("#open", example)
		u.ComesTo("document.querySelector('#answer').ariaBusy === 'false'")
		if faults := u.Text("#failure, #problem, #remark, .thrown"); faults != "" || u.Text(printed) == "" {
			t.Errorf("%s prints %q, and the page says %q", example, u.Text(printed), faults)
		}
		u.ComesTo("document.documentElement.scrollWidth <= 320")
	}
}

// sizeOf adds up some files, as they are and as a host that compresses would send them.
func (s *server) sizeOf(t testing.TB, names []string) (plain, gzipped int) {
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join(s.folder, name))
		check(t, err)
		var zipped bytes.Buffer
		zipper := gzip.NewWriter(&zipped)
		_, err = zipper.Write(content)
		check(t, err)
		check(t, zipper.Close())
		plain, gzipped = plain+len(content), gzipped+min(zipped.Len(), len(content))
	}
	return plain, gzipped
}
