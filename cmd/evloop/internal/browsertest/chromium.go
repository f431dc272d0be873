package browsertest

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// StartChromium returns the browser's context, for a test that needs more of chromedp than a Page has.
func StartChromium(t testing.TB) context.Context {
	binary := find(t, "EVLOOP_NEED_CHROMIUM", "chromium")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(binary), chromedp.NoSandbox, chromedp.WSURLReadTimeout(2*time.Minute))
	allocator, stopAllocator := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	browser, stopBrowser := chromedp.NewContext(allocator)
	t.Cleanup(stopAllocator)
	t.Cleanup(stopBrowser)
	check(t, chromedp.Do(browser))
	return browser
}

// InChromium starts that browser.
func InChromium(t testing.TB) Page { return InTab(StartChromium(t), t) }

// InTab drives a tab of chromedp's.
func InTab(tab context.Context, t testing.TB) Page {
	check(t, chromedp.Do(tab, chromedp.EmulateViewport(1366, 768)))
	return Page{t, chromium{tab}}
}

type chromium struct{ tab context.Context }

func (c chromium) do(action chromedp.Action[chromedp.Void]) error {
	ctx, cancel := context.WithTimeout(c.tab, 2*time.Minute)
	defer cancel()
	return chromedp.Do(ctx, action)
}

func (c chromium) open(url string) error { return c.do(chromedp.Navigate(url)) }
func (c chromium) reload() error         { return c.do(chromedp.Reload()) }

func (c chromium) click(selector string) error { return c.do(chromedp.Click(chromedp.CSS(selector))) }

var chromedpKeys = strings.NewReplacer(
	string(Backspace), kb.Backspace, string(Tab), kb.Tab, string(Enter), kb.Enter, string(Escape), kb.Escape,
	string(End), kb.End, string(Home), kb.Home, string(Right), kb.ArrowRight,
)

func (c chromium) press(keys string, withControl bool) error {
	if withControl {
		return c.do(chromedp.KeyEvent(chromedpKeys.Replace(keys), chromedp.KeyModifiers(kb.ModifierCtrl)))
	}
	return c.do(chromedp.KeyEvent(chromedpKeys.Replace(keys)))
}

func (c chromium) evaluate(expression string) (json.RawMessage, error) {
	awaited := func(p *runtime.EvaluateParams) { p.AwaitPromise = new(true) }
	text, err := chromedp.Run(c.tab, chromedp.Evaluate[string](asJSON(expression), awaited))
	return json.RawMessage(text), err
}

func asJSON(expression string) string {
	return "(async () => JSON.stringify(await (" + expression + ")))()"
}
