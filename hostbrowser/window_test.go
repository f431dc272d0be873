package hostbrowser

import (
	"fmt"
	"strings"
	"testing"

	"evloop/engine"
	"evloop/engine/surface"
)

// Computed names take the way through the window's prototypes, and reading each global runs its library.
func TestEveryGlobalHasItsRealType(t *testing.T) {
	types := map[surface.Kind]string{surface.Function: "function", surface.Object: "object", surface.Undefined: "undefined"}
	for _, p := range profiles {
		var expected []string
		for _, name := range recordedSurface(p.name).all {
			if want, ok := types[recordedSurface(p.name).globals[name].Kind]; ok {
				expected = append(expected, name+":"+want)
			}
		}
		entry := engine.Source{Path: "/globals.js", Text: fmt.Sprintf(`for (const each of %q.split(' ')) {
			const [key, type] = each.split(':');
			if (typeof this[key] !== type) console.log(each, 'is', typeof this[key]);
		}`, strings.Join(expected, " "))}
		result, err := engine.Run(&Host{profile: p}, engine.Config{Entry: entry}, func(event engine.Event) {
			if event.Output != nil {
				t.Errorf("%s: %s", p.name, event.Output.Text)
			}
		})
		if err != nil || result.Status != engine.Finished || len(expected) < 500 {
			t.Errorf("%s: %d globals, %v, %s %s", p.name, len(expected), err, result.Status, result.Cause)
		}
	}
}
