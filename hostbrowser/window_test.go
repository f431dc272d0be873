package hostbrowser

import (
	"fmt"
	"strings"
	"testing"

	"evloop/engine"
	"evloop/engine/surface"
	"evloop/hostbrowser/internal/profile"
)

// Reading each global runs its library.
func TestEveryGlobalHasItsRealType(t *testing.T) {
	types := map[surface.Kind]string{surface.Function: "function", surface.Object: "object", surface.Undefined: "undefined"}
	check := func(p *profile.Profile, scope string, recorded *surface.List, wrapper string) {
		var expected []string
		for _, owner := range []string{"globalThis", "WorkerGlobalScope"} {
			if shape, ok := recorded.Object(owner); ok {
				for _, member := range shape.Members() {
					if want, ok := types[member.Kind]; ok {
						expected = append(expected, member.Name+":"+want)
					}
				}
			}
		}
		entry := engine.Source{Path: "/globals.js", Text: fmt.Sprintf(`for (const each of %q.split(' ')) {
			const [key, type] = each.split(':');
			if (typeof this[key] !== type) console.log(each, 'is', typeof this[key]);
		}`, strings.Join(expected, " "))}
		entry.Text = fmt.Sprintf(wrapper, entry.Text)
		result, err := engine.Run(&Host{profile: p}, engine.Config{Entry: entry}, func(event engine.Event) {
			if event.Output != nil {
				t.Errorf("%s: %s", scope, event.Output.Text)
			}
		})
		if err != nil || result.Status != engine.Finished || len(expected) < 150 {
			t.Errorf("%s: %d globals, %v, %s %s", scope, len(expected), err, result.Status, result.Cause)
		}
	}
	for _, p := range profile.All {
		check(p, p.Name, p.WindowSurface(), "%s")
		check(p, p.Name+"-worker", p.WorkerSurface(), "new Worker(URL.createObjectURL(new Blob([%q])))")
	}
}
