package viewer

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"evloop/cmd/evloop/internal/browsertest"
)

func TestThePageInChromium(t *testing.T) {
	browser := browsertest.StartChromium(t)
	for _, c := range []struct {
		name string
		test func(context.Context, *testing.T)
	}{
		{"stepping", stepping}, {"chain", chain}, {"outcomes", outcomeSwitch}, {"hosts", hostSwitch}, {"hostile", hostileText},
		{"worker", pageWithWorker}, {"refusal", refusal}, {"long", longRun}, {"looks", looks},
		{"clicks", clicks}, {"link", sharedLink}, {"lack", missingName}, {"mouse", keysAfterTheMouse}, {"lanes", fourWorkers},
		{"timers", timersInTurn}, {"uncaught", uncaughtError}, {"table", wideTable}, {"internals", foldedInternals},
	} {
		t.Run(c.name, func(t *testing.T) { c.test(browser, t) })
	}
}

func stepping(browser context.Context, t *testing.T) {
	b := openTab(browser, t, pageOfRun(t, "node-cjs@24", configOf(t, "quiz.js", quiz)), "")
	b.shows("#position", "Step 1 of 5")
	b.shows(".printed")
	b.click("#forward")
	b.press(kb.ArrowRight)
	b.shows(".line.current code", "console.log('load');")
	b.shows(".frame", "load() line 2", "quiz.js line 7")
	b.shows(".printed code", "load")
	b.comesTo("location.hash === '#step=1&at=2'")

	b.click("#next-step")
	b.shows("#heading", "#2 nextTick callback line 8")
	b.shows("[data-queue=nextTick] .item")
	b.shows("[data-queue=microtask] .item", "#3load() resumes after await line 3")
	b.shows("[data-queue=timer] .item .label", "setTimeout 0 (1 ms)")
	b.shows("[data-queue=pending-promise] .item", "then callback line 7")
	b.shows("#loop .lit", "main", "▸ nextTick")
	b.comesTo("document.querySelector('#why').textContent.includes('nextTick queue (#2) before the microtask queue (#3)')")

	b.press(kb.End)
	b.shows(".printed code", "load", "tick", "loaded", "saved", "timeout")
	b.shows(".item")
	b.press(kb.ArrowLeft)
	b.shows("#loop .lit", "▸ timers")
	b.click("#previous-step")
	b.shows(".printed code", "load", "tick", "loaded", "saved")
	b.click("#slider")
	b.shows("#position", "Step 2 of 5")
	b.click("#play")
	b.shows("#play", "Pause")
	b.comesTo("document.querySelector('#position').textContent !== 'Step 2 of 5'")
	b.press(kb.Home)
	b.shows("#play, #position", "Play", "Step 1 of 5")
}

func chain(browser context.Context, t *testing.T) {
	b := openTab(browser, t, pageOfRun(t, "node-cjs@24", configOf(t, "quiz.js", quiz)), "#step=end")
	b.click(".printed:nth-child(4)")
	b.shows(".printed.new code", "saved")
	b.shows("#chain .link", "#1 quiz.js", "#3 load() resumes after await", "#4 then callback")
	b.shows(".block.chained .name", "#1script", "#3microtask", "#4microtask")
	b.comesTo("location.hash === '#step=4&at=1&chain=4'")
	b.press(kb.Escape)
	b.shows(".chained")
	b.comesTo("(location.hash = '#step=3&at=1', true)")
	b.comesTo("document.querySelector('.printed.new').textContent === 'loaded#3'")
	b.comesTo("(location.hash = '#step=x&at=-1&run=9&chain=99', true)")
	b.comesTo("location.hash === '#step=1'")
}

func outcomeSwitch(browser context.Context, t *testing.T) {
	b := openTab(browser, t, pageOfOutcomes(t, configOf(t, "race.js", race)), "")
	b.shows("#verdict b", "Race")
	b.click("[data-run='1']")
	b.shows("#heading", "#3 setImmediate callback line 3")
	b.comesTo("document.querySelector('.fork').textContent.includes('of line 2 was not due yet')")
	b.shows(".race span:last-child", "First setImmediate callback, line 3. Then setTimeout 0 (1 ms), line 2.")
	b.comesTo("location.hash === '#run=2&step=3&from=1'")
	b.press(kb.End)
	b.shows(".printed code", "then", "immediate", "timeout")
	b.press("1")
	b.shows("#heading", "#3 setTimeout 0 (1 ms) line 2")
}

func hostSwitch(browser context.Context, t *testing.T) {
	b := openTab(browser, t, pageOfHosts(t, configOf(t, "quiz.js", quiz), "node-cjs@24", "node-esm@24"), "")
	b.click("[data-run='1']")
	b.shows("#host", "on node-esm@24")
	b.comesTo("document.querySelector('.fork').textContent.includes('“loaded”, where node-cjs@24 has “tick”. Node runs an ES module')")
	b.comesTo("document.querySelector('#heading').textContent.includes('load() resumes')")
	b.press("3", kb.ArrowRight)
	b.shows("#rejection:not([hidden])", "node-cjs@10 does not start this snippet: syntax error")
	b.press("1", kb.End)
	b.shows(".printed code", "load", "tick", "loaded", "saved", "timeout")
}

func hostileText(browser context.Context, t *testing.T) {
	const hostile = `</script><!-- script --><img src=x onerror=console.log(1)></title></style><!--<script>{{policy}} #1 &amp;`
	source := fmt.Sprintf("const o = { [%q]() { console.log(%[1]q) } }; setTimeout(Object.values(o)[0]);\r\n", hostile) +
		"console.log(`\\u202e${'\\x1b[31m'}red\\0`, /[/']/.source);"
	config := configOf(t, "<b>&amp;.js", source)
	b := openTab(browser, t, pageOfRun(t, "node-cjs@24", config), "#step=2&at=1")
	b.shows(".printed code", `\u202ered\x00 [/']`, hostile)
	b.shows(".frame b", hostile+"()")
	b.shows(".line code", strings.Split(source, "\r\n")...)
	b.shows("head title, #title", "<b>&amp;.js · evloop", "<b>&amp;.js")
	b.comesTo("document.scripts.length === 2 && document.images.length === 0")
	b.comesTo(`document.querySelector('[http-equiv]').content.startsWith("default-src 'none'; script-src 'sha256-")`)
}

func pageWithWorker(browser context.Context, t *testing.T) {
	config := configOf(t, "page.html", `<p>idle</p>
<script>
  const worker = new Worker('double.js');
  worker.onmessage = ({ data }) => document.querySelector('p').textContent = data;
  worker.postMessage(21);
</script>`, "double.js", "onmessage = ({ data }) => {\n  postMessage(data * 2);\n};")
	b := openTab(browser, t, pageOfRun(t, "browser@chromium", config), "#step=end")
	b.click(".block[data-queue=message]")
	b.press(kb.ArrowRight)
	b.shows("#files [aria-pressed=true], .line.current code", "double.js", "postMessage(data * 2);")
	b.shows("#timeline .agent", "main", "worker 1")
	b.comesTo("document.querySelectorAll('[data-agent=main][data-queue=message] .item').length === 1")
	b.press(kb.End, kb.ArrowLeft, kb.ArrowLeft)
	b.shows(".line.current .number, .effect.new .state", "4", "not yet painted")
	b.press(kb.ArrowRight)
	b.shows(".effect.new code, #loop .lit", `the user sees "42"`, "▸ render")
	b.comesTo("document.querySelectorAll('.arrow.crossing').length === 3")
}

func refusal(browser context.Context, t *testing.T) {
	const source = "setTimeout(() => require('child_process').spawn('x'));\nconsole.log('so far');\nconst end = Date.now() + 500; while (Date.now() < end);"
	b := openTab(browser, t, pageOfRun(t, "node-cjs@24", configOf(t, "refused.js", source)), "#step=end")
	b.shows("#heading, .diagnosis .caption, .printed code", "End No full answer", "blocking", "so far")
	b.comesTo("document.querySelector('#remark').textContent.includes('line 1: evloop does not model')")
}

// longRun holds that the work of a redraw does not grow with the run.
func longRun(browser context.Context, t *testing.T) {
	config := configOf(t, "long.js", "for (let i = 1; i < 10000; i++) queueMicrotask(() => console.log(i));")
	b := openTab(browser, t, pageOfRun(t, "node-cjs@24", config), "#step=5001")
	b.press(kb.ArrowRight)
	b.shows("#position, .printed.new code", "5000", "Step 5,001 of 10,000")
	b.shows("[data-queue=microtask] .empty, #output .more", "and 4,987 more", "4,900 earlier lines")
	b.comesTo("document.querySelectorAll('*').length < 1000")
}

func looks(browser context.Context, t *testing.T) {
	b := openTab(browser, t, pageOfOutcomes(t, configOf(t, "race.js", race)), "#run=2&step=3")
	b.comesTo("(window.before = getComputedStyle(document.body).backgroundColor, true)")
	b.click("#theme")
	b.comesTo("getComputedStyle(document.body).backgroundColor !== before")
	b.comesTo("(sessionStorage.chosen = getComputedStyle(document.body).backgroundColor, true)")
	b.do(chromedp.Reload())
	b.comesTo("getComputedStyle(document.body).backgroundColor === sessionStorage.chosen")
	b.do(chromedp.EmulateViewport(320, 640))
	b.comesTo("document.documentElement.scrollWidth <= 320 && document.querySelector('#last').getBoundingClientRect().bottom <= 640")
}
