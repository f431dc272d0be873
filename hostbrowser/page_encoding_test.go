package hostbrowser_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"evloop/engine"
	"evloop/hostbrowser"
)

func TestClassicScriptsAreReadInThePagesCharset(t *testing.T) {
	t.Parallel()
	text, err := hostbrowser.DecodePage([]byte("<meta charset=iso-8859-1><script>console.log(document.characterSet, 'na\xefve')</script>" +
		"<script src=legacy.js></script><script src=marked.js></script><script src=plain.js></script>" +
		"<script src=plain.js charset=utf-8></script><script src=plain.js type=module></script>"))
	if err != nil {
		t.Fatal(err)
	}
	config := pageOf(text)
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
