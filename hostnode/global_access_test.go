package hostnode

import (
	"strings"
	"testing"

	"evloop/engine"
)

func TestAGlobalThatIsNotNamedCanBeReached(t *testing.T) {
	host, err := New(CommonJS, DefaultVersion)
	if err != nil {
		t.Fatal(err)
	}
	for _, expression := range []string{
		"globalThis[name]", "global[name]", "(function () { return this })()[name]", "eval(name)", "(0, eval)(name)",
		"Function('return ' + name)()", "(() => {}).constructor('return ' + name)()", "(() => {})['constr' + 'uctor']('return ' + name)()",
	} {
		var out strings.Builder
		entry := engine.Source{Path: "/main.js", Text: "const name = 'Abort' + 'Signal'; console.log(" + expression + ".name)"}
		_, err := engine.Run(host, engine.Config{Entry: entry}, func(e engine.Event) {
			if e.Output != nil {
				out.WriteString(e.Output.Text)
			}
		})
		if err != nil || out.String() != "AbortSignal\n" {
			t.Errorf("%s prints %q, with error %v", expression, out.String(), err)
		}
	}
}
