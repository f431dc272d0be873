// Package releases lists what each release of Node really has: its globals, its built-in modules and
// their members. scripts/record-surface writes the lists.
package releases

import (
	"embed"
	"fmt"
	"sync"

	"evloop/engine/surface"
)

//go:embed node*.txt
var lists embed.FS

var parsed sync.Map

// Of returns the surface of a major version, which must have been recorded.
func Of(major int) *surface.List {
	release, ok := parsed.Load(major)
	if !ok {
		text, err := lists.ReadFile(fmt.Sprintf("node%d.txt", major))
		if err != nil {
			panic(err)
		}
		release, _ = parsed.LoadOrStore(major, surface.Parse(string(text)))
	}
	return release.(*surface.List)
}
