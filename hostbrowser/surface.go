package hostbrowser

import (
	"embed"
	"sync"

	"github.com/dop251/goja"

	"evloop/engine/surface"
)

// recordedSurfaces are written by scripts/record-window.
//
//go:embed surface/*.txt
var recordedSurfaces embed.FS

var parsedSurfaces sync.Map

func (l *loop) surface() *surface.List {
	if l.worker == nil {
		return recordedSurface(l.profile.name)
	}
	return recordedSurface(l.profile.name + "-worker")
}

func recordedSurface(name string) *surface.List {
	if parsed, ok := parsedSurfaces.Load(name); ok {
		return parsed.(*surface.List)
	}
	text, err := recordedSurfaces.ReadFile("surface/" + name + ".txt")
	must(err)
	s := surface.Parse(string(text))
	parsedSurfaces.Store(name, s)
	return s
}

// conform gives an object the members of the recorded one of that name.
func (l *loop) conform(object *goja.Object, name string) {
	shape, _ := l.surface().Object(name)
	shape.Conform(l.Values, object)
}
