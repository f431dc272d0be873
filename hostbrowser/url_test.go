package hostbrowser_test

import (
	"strings"
	"testing"

	"evloop/engine"
)

func TestURLsOnWhichRuntimesDisagreeAreRefused(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ browser, text, cause string }{
		{"chromium", `new URL('http://\u2603.example')`, "a URL with the host"},
		{"chromium", `new URL('http://xn--a')`, "a URL with the host"},
		{"chromium", `new URL('http://1.2.3.4.5')`, "a URL with the host"},
		{"chromium", `new URL('http://[[::1]]')`, "a URL with the host"},
		{"chromium", `new URL('file:///C:/a')`, "drive letter"},
		{"chromium", `new URL('data:a #b')`, "ends in a space"},
		{"chromium", `new URL('a#b', 'about:blank')`, "no hierarchy"},
		{"chromium", `new URL('http://a').host = 'b:c'`, "setting URL.host"},
		{"chromium", `new URL('http://a').protocol = 'file'`, "setting URL.protocol"},
		{"chromium", `URL.canParse('http://a b')`, "on this host"},
		{"firefox", `new URL('file://server/a')`, "on this host"},
		{"firefox", `new URL('http://a').port = '8b'`, "setting URL.port"},
	} {
		_, explorer := startSnippet(t, c.browser, c.text, nil)
		if result := explorer.Result(); result.Status != engine.Refused || !strings.Contains(result.Cause, c.cause) {
			t.Errorf("%s ends as %s: %s", c.text, result.Status, result.Cause)
		}
	}
}
