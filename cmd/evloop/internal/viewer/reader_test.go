package viewer

import (
	"context"
	"path"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"evloop/cmd/evloop/internal/render"
	"evloop/engine"
)

// These cases of TestThePageInChromium hold that the page does not mislead or hinder its reader.

func clicks(browser context.Context, t *testing.T) {
	config := configOf(t, "page.html", `<div id=outer><button id=a>a</button></div><button id=b>b</button>
<script>
  a.onclick = () => console.log('a');
  outer.onclick = () => console.log('outer');
  b.onclick = () => console.log('b');
</script>`)
	config.Inputs = []engine.Input{{Selector: "#a"}, {Selector: "#b"}}
	b := openTab(browser, t, pageOfRun(t, "browser@chromium", config), "")
	for _, want := range []string{
		"paints a frame",
		"The user acts, so the click on #a joins the user-interaction queue.", "It leaves the user-interaction queue and runs.", "prints a",
		"It waited in no queue: the task that called #2 goes on", "prints outer",
		"The user acts, so the click on #b joins", "It leaves the user-interaction queue and runs.",
	} {
		b.press(kb.ArrowRight)
		b.says("#action", want)
	}
	b.shows("#action .link, .arrow")
	b.says(".block:nth-last-child(2) .name", "#3same task")
}

func sharedLink(browser context.Context, t *testing.T) {
	config := configOf(t, "race.js", "setTimeout(() => console.log('#007'));\nsetImmediate(() => console.log('#2'));")
	b := openTab(browser, t, pageOfOutcomes(t, config), "")
	b.press("2", "1")
	b.comesTo("location.hash === '#run=1&step=2&from=2' && Boolean(sessionStorage.said = document.querySelector('.fork').textContent)")
	b.do(chromedp.Reload())
	b.comesTo("document.querySelector('.fork')?.textContent === sessionStorage.said")
	b.says(".fork", "“#007”")
	b.says(".fork", "“#2”")
	b.shows(".fork .link")
}

func missingName(browser context.Context, t *testing.T) {
	config := configOf(t, "quiz.js", "Promise.resolve().then(() => console.log('then'));\nprocess.nextTick(() => console.log('tick'));")
	b := openTab(browser, t, pageOfHosts(t, config, "node-cjs@24", "browser"), "")
	for _, key := range []string{"2", "1"} {
		b.press(key)
		b.says(".fork", "On browser an error cuts the code short: process is not defined.")
		b.comesTo("!document.querySelector('.fork').textContent.includes('queue')")
	}
}

func keysAfterTheMouse(browser context.Context, t *testing.T) {
	b := openTab(browser, t, pageOfRun(t, "node-cjs@24", configOf(t, "quiz.js", quiz)), "")
	b.click("#speed")
	b.press(kb.Escape)
	b.comesTo("!document.querySelector('#speed').matches(':open')")
	b.press(kb.End)
	b.shows("#position, #speed :checked", "End", "normal")
	b.click("#first")
	b.press(" ")
	b.shows("#play", "Pause")

	// Whoever comes to a control by the keyboard still works it so.
	b.click("#first")
	b.press(kb.Tab, kb.Tab, kb.Tab, kb.Tab, kb.Tab, " ")
	b.shows("#play, #position", "Play", "Step 2 of 5")
}

func fourWorkers(browser context.Context, t *testing.T) {
	config := configOf(t, "main.js", `for (let i = 0; i < 4; i++) new Worker('worker.js').onmessage = () => console.log(i);`,
		"worker.js", "(async function 处理主线程发来的消息ＷＷＷWWWWWWWW() { await 0; postMessage(1) })()")
	page := pageOfRun(t, "browser@chromium", config)
	b := openTab(browser, t, page, "")
	b.comesTo(`Boolean(window.faultsOfPicture = () => {
		const all = (selector) => [...document.querySelectorAll(selector)];
		const isWithin = (inner, outer) => {
			const [a, b] = [inner.getBoundingClientRect(), outer.getBoundingClientRect()];
			return a.top >= b.top && a.bottom <= b.bottom && a.right <= b.right;
		};
		const pointsOf = (path) => Array.from({ length: path.getTotalLength() }, (_, at) => path.getPointAtLength(at))
			.map(({ x, y }) => Math.round(x) + ' ' + Math.round(y));
		const ways = all('.arrow path:not(.head)').map((path) => new Set(pointsOf(path)));
		return [
			all('.block text').some((text) => !isWithin(text, text.parentNode.querySelector('rect'))) && 'a label overflows',
			ways.some((way, i) => ways.slice(0, i).some((other) => way.intersection(other).size > 8)) && 'arrows merge',
			!isWithin(all('.block.current')[0], all('#timeline-panel')[0]) && 'the lane is out of view',
			!isWithin(all('#queues .source, #queues .running').at(-1), all('#queues')[0]) && 'the queue is out of view',
		].filter(Boolean).join();
	})`)
	for step, each := range dataOf(t, page).Runs[0].Steps {
		if each.Folded {
			continue
		}
		faults, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("faultsOfPicture()"))
		if check(t, err); faults != "" {
			t.Errorf("at step %d %s", step+1, faults)
		}
		b.click("#next-step")
	}
}

func timersInTurn(browser context.Context, t *testing.T) {
	// Node runs every timer of one delay that is due before it turns to the next delay.
	config := configOf(t, "timers.js", `const block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
setTimeout(() => {}, 10);
setTimeout(() => {}, 15);
block();
setTimeout(() => {}, 10);
block();`)
	b := openTab(browser, t, pageOfRun(t, "node-cjs@24", config), "#step=2")
	b.shows("[data-queue=timer] .item .label", "setTimeout 10 ms", "setTimeout 15 ms")
	const agrees = "document.querySelector('#action').textContent.includes(`at ${document.querySelector('#clock').textContent}`)"
	b.press(kb.End)
	b.comesTo(agrees)
	openTab(browser, t, pageOfRun(t, "browser", configOf(t, "paint.js", "document.body.append('late')")), "#step=end").comesTo(agrees)
}

func uncaughtError(browser context.Context, t *testing.T) {
	config := configOf(t, "throws.js", "console.log(new Error('shown').stack);\nsetTimeout(() => {\n  null.x;\n});")
	for host, ending := range map[string]string{"node-cjs@24": "Crashed after 2 steps", "browser": "with 1 uncaught error"} {
		page := pageOfRun(t, host, config)
		if folder := path.Dir(path.Dir(config.Entry.Path)); strings.Contains(page, folder) {
			t.Errorf("on %s the page has %s", host, folder)
		}
		b := openTab(browser, t, page, "#step=end")
		b.says("#action", ending)
		b.shows(".line.thrown .number", "3")
		b.says("#output", "…/throws.js:3")
		b.press(kb.ArrowLeft)
		b.says("#action", "Nothing catches the error of line 3")
		b.says("#action code", "TypeError")
		b.shows(".line.thrown .number", "3")
	}
}

func wideTable(browser context.Context, t *testing.T) {
	config := configOf(t, "table.js", "console.table([{ name: 'a long name '.repeat(9), size: 1 }]);")
	b := openTab(browser, t, pageOfRun(t, "node-cjs@24", config), "#step=end")
	b.comesTo("document.querySelectorAll('.printed').length === 5 && [...document.querySelectorAll('.printed code')].every((row) => row.offsetHeight < 25)")
	b.comesTo("document.documentElement.scrollWidth <= innerWidth")
	b.press(kb.ArrowLeft)
	b.says("#action", "Line 1 prints a table.")
}

func foldedInternals(browser context.Context, t *testing.T) {
	config := configOf(t, "main.js", "require('later')(function job() {\n  console.log('done');\n});",
		"node_modules/later/index.js", "module.exports = (job) => Promise.resolve().then(() => {}).then(() => {}).then(() => job());")
	b := openTab(browser, t, pageOfRun(t, "node-cjs@24", config), "")
	b.click("#next-step")
	b.says("#heading", "#4 then callback in later calls job()")
	b.says("#action", "It was queued by #1, by way of 2 internal steps.")
	b.shows(".block .name", "#1script", "#4+2microtask")
	b.shows("#folded", "show 2 internal steps")
	b.click("#internals")
	b.says("#action", "It was queued by #3.")
	b.click("#previous-step")
	b.comesTo("location.hash === '#step=3&internals=1'")

	b = openTab(browser, t, pageWith(t, "node-cjs@24", render.Options{Config: config, Internals: true}), "")
	b.click("#next-step")
	b.shows("#position", "Step 2 of 4")
}
