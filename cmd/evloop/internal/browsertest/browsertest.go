// Package browsertest drives a headless Chromium or Firefox for tests. A test is skipped if its browser is not on PATH,
// unless EVLOOP_NEED_CHROMIUM or EVLOOP_NEED_FIREFOX is set.
package browsertest

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// Key is one that has no character. Each is the character by which WebDriver names it.
type Key string

// The keys.
const (
	Backspace Key = "\ue003"
	Tab       Key = "\ue004"
	Enter     Key = "\ue007"
	Escape    Key = "\ue00c"
	End       Key = "\ue010"
	Home      Key = "\ue011"
	Right     Key = "\ue014"
)

// driver is what differs between the browsers.
type driver interface {
	open(url string) error
	reload() error
	click(selector string) error
	press(keys string, withControl bool) error
	// evaluate awaits an expression.
	evaluate(expression string) (json.RawMessage, error)
}

// Page is a tab. Its methods fail the test on an error.
type Page struct {
	t testing.TB
	driver
}

// Browsers starts each browser, by its name.
var Browsers = map[string]func(testing.TB) Page{"chromium": InChromium, "firefox": InFirefox}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func find(t testing.TB, variable string, programs ...string) string {
	for _, program := range programs {
		if binary, err := exec.LookPath(program); err == nil {
			return binary
		}
	}
	stop := t.Skipf
	if os.Getenv(variable) != "" {
		stop = t.Fatalf
	}
	stop("there is no %s on PATH; .ci/install-browsers installs it", programs[0])
	return ""
}

// For returns the same tab for a subtest.
func (p Page) For(t testing.TB) Page { return Page{t, p.driver} }

// Open loads a page anew, even if only the fragment differs from the present one's.
func (p Page) Open(url string) {
	p.t.Helper()
	check(p.t, p.open("about:blank"))
	check(p.t, p.open(url))
}

// Reload keeps the address and the history's state.
func (p Page) Reload() {
	p.t.Helper()
	check(p.t, p.reload())
}

// Click clicks the first element that matches.
func (p Page) Click(selector string) {
	p.t.Helper()
	check(p.t, p.click(selector))
}

// Press types keys and characters.
func (p Page) Press(keys Key) {
	p.t.Helper()
	check(p.t, p.press(string(keys), false))
}

// PressWithControl types a key while Ctrl is down.
func (p Page) PressWithControl(key Key) {
	p.t.Helper()
	check(p.t, p.press(string(key), true))
}

// Literal writes a value as JavaScript.
func Literal[T any](value T) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// Evaluate awaits an expression, whose value must be JSON.
func Evaluate[T any](p Page, expression string) (value T) {
	p.t.Helper()
	raw, err := p.evaluate(expression)
	check(p.t, err)
	check(p.t, json.Unmarshal(raw, &value))
	return value
}

// Do runs statements.
func (p Page) Do(statements string) {
	p.t.Helper()
	Evaluate[bool](p, "(async () => {"+statements+"\n})().then(() => true)")
}

// Text has the texts of the visible elements that a selector matches, with a bar between them.
func (p Page) Text(selector string) string {
	p.t.Helper()
	const script = "[...document.querySelectorAll(%s)].filter((node) => node.checkVisibility()).map((node) => node.textContent.trim()).join('|')"
	return Evaluate[string](p, fmt.Sprintf(script, Literal(selector)))
}

// waitFor is patient, since it waits long only in a test that fails.
func waitFor(holds func() bool) bool {
	for deadline := time.Now().Add(90 * time.Second); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// Shows waits until Text is as wanted.
func (p Page) Shows(selector, want string) {
	p.t.Helper()
	if !waitFor(func() bool { return p.Text(selector) == want }) {
		p.t.Fatalf("%s shows %q, want %q", selector, p.Text(selector), want)
	}
}

// Says waits until Text has a part.
func (p Page) Says(selector, part string) {
	p.t.Helper()
	if !waitFor(func() bool { return strings.Contains(p.Text(selector), part) }) {
		p.t.Fatalf("%s says %q, and not %q", selector, p.Text(selector), part)
	}
}

// ComesTo waits until an expression is true.
func (p Page) ComesTo(expression string) {
	p.t.Helper()
	if !waitFor(func() bool { return Evaluate[bool](p, "Boolean("+expression+")") }) {
		p.t.Fatalf("never true: %s", expression)
	}
}
