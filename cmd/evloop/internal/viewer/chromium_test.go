package viewer

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// tab shows one page. Its test fails if the page logs anything, throws or makes a request.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func openTab(browser context.Context, t *testing.T, page, fragment string) tab {
	file := filepath.Join(t.TempDir(), "page.html")
	check(t, os.WriteFile(file, []byte(page), 0o600))
	address := (&url.URL{Scheme: "file", Path: filepath.ToSlash(file)}).String()

	ctx, closeTab := chromedp.NewContext(browser)
	var lock sync.Mutex
	var faults []string
	check(t, chromedp.Listen(ctx, func(event any) {
		lock.Lock()
		defer lock.Unlock()
		if fault := faultIn(event, address); fault != "" {
			faults = append(faults, fault)
		}
	}))
	ctx, stop := context.WithTimeout(ctx, 2*time.Minute)
	t.Cleanup(func() {
		stop()
		closeTab()
		lock.Lock()
		defer lock.Unlock()
		for _, fault := range faults {
			t.Error(fault)
		}
	})
	opened := tab{t, ctx}
	opened.do(chromedp.EmulateViewport(1280, 720), chromedp.Navigate(address+fragment))
	return opened
}

func faultIn(event any, address string) string {
	switch e := event.(type) {
	case *runtime.EventConsoleAPICalled:
		return fmt.Sprintf("the page called console.%s", e.Type)
	case *runtime.EventExceptionThrown:
		return fmt.Sprintf("the page threw: %+v", e.ExceptionDetails.Exception)
	case *log.EventEntryAdded:
		return "the browser logged: " + e.Entry.Text
	case *network.EventRequestWillBeSent:
		if e.Request.URL != address && e.Request.URL != "data:," {
			return "the page requested " + e.Request.URL
		}
	}
	return ""
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	check(b.t, chromedp.Do(b.ctx, actions...))
}

func (b tab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b tab) press(keys ...string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(strings.Join(keys, "")))
}

// shows holds the text of the elements that a selector matches to what is wanted.
func (b tab) shows(selector string, want ...string) {
	b.t.Helper()
	script := fmt.Sprintf("[...document.querySelectorAll(%q)].map((node) => node.textContent.trim())", selector)
	got, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]string](script))
	check(b.t, err)
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		b.t.Errorf("%s:\n%s", selector, diff)
	}
}

// says holds that the text of an element has a part.
func (b tab) says(selector, part string) {
	b.t.Helper()
	got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](fmt.Sprintf("document.querySelector(%q)?.textContent ?? ''", selector)))
	if check(b.t, err); !strings.Contains(got, part) {
		b.t.Errorf("%s says %q, and not %q", selector, got, part)
	}
}

// comesTo waits until an expression is true.
func (b tab) comesTo(expression string) {
	b.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		holds, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](expression))
		if check(b.t, err); holds {
			return
		}
	}
	b.t.Errorf("never true: %s", expression)
}
