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

// browserSurface is what a page really has in one browser.
type browserSurface struct {
	*surface.List
	globals map[string]surface.Member
	// These are the names of the globals, in their real order.
	all, enumerable []string
}

var parsedSurfaces sync.Map

func (p *profile) surface() *browserSurface {
	if parsed, ok := parsedSurfaces.Load(p.name); ok {
		return parsed.(*browserSurface)
	}
	text, err := recordedSurfaces.ReadFile("surface/" + p.name + ".txt")
	must(err)
	s := &browserSurface{List: surface.Parse(string(text)), globals: map[string]surface.Member{}}
	window, _ := s.Object("globalThis")
	for _, member := range window.Members() {
		s.all = append(s.all, member.Name)
		if s.globals[member.Name] = member; member.Enumerable {
			s.enumerable = append(s.enumerable, member.Name)
		}
	}
	parsedSurfaces.Store(p.name, s)
	return s
}

// conform gives an object the members of the recorded one of that name.
func (l *loop) conform(object *goja.Object, name string) {
	shape, _ := l.profile.surface().Object(name)
	shape.Conform(l.Agent, object)
}
