package hostbrowser_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"evloop/engine"
	"evloop/hostbrowser"
)

func TestClassicScriptsAreReadInThePagesCharset(t *testing.T) {
	t.Parallel()
	page, err := hostbrowser.DecodePage([]byte("<meta charset=iso-8859-1><script>console.log(document.characterSet, 'na\xefve')</script>" +
		"<script src=legacy.js></script><script src=marked.js></script><script src=plain.js></script>" +
		"<script src=plain.js charset=utf-8></script><script src=plain.js type=module></script>"))
	if err != nil {
		t.Fatal(err)
	}
	config := pageOf(page.Text)
	config.Entry.Charset = page.Charset
	for name, body := range map[string]string{
		"legacy.js": "console.log('caf\xe9')", "marked.js": "\ufeffconsole.log('café')", "plain.js": "console.log('café')",
	} {
		config.Stubs = append(config.Stubs, engine.Stub{URL: name, Name: name, Body: []byte(body)})
	}
	lines, _, err := loadPage(t, config)
	if diff := cmp.Diff([]string{"windows-1252 naïve", "café", "café", "cafÃ©", "café", "café"}, lines); err != nil || diff != "" {
		t.Errorf("%v %s", err, diff)
	}
}

func TestClassicScriptsOfAUTF16PageAreReadAsUTF16(t *testing.T) {
	t.Parallel()
	wide := func(text string) []byte {
		data, err := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().Bytes([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	page, err := hostbrowser.DecodePage(wide("\ufeff<meta charset=utf-8><script>console.log(document.characterSet)</script>" +
		"<script src=wide.js></script><script src=plain.js charset=utf-8></script>"))
	if err != nil {
		t.Fatal(err)
	}
	config := pageOf(page.Text)
	config.Entry.Charset = page.Charset
	config.Stubs = []engine.Stub{
		{URL: "wide.js", Name: "wide.js", Body: wide("console.log('café')")},
		{URL: "plain.js", Name: "plain.js", Body: []byte("console.log('naïve')")},
	}
	lines, _, err := loadPage(t, config)
	if diff := cmp.Diff([]string{"UTF-16LE", "café", "naïve"}, lines); err != nil || diff != "" {
		t.Errorf("%v %s", err, diff)
	}
}
