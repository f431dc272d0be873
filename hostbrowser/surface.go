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

// browserSurface is what a page or a worker really has in one browser.
type browserSurface struct {
	*surface.List
	globals map[string]surface.Member
	// inherited marks the globals that a worker has from a prototype.
	inherited map[string]bool
	// These are the names of the globals, in their real order.
	all, enumerable []string
}

var parsedSurfaces sync.Map

func (l *loop) surface() *browserSurface {
	if l.worker == nil {
		return recordedSurface(l.profile.name)
	}
	return recordedSurface(l.profile.name + "-worker")
}

func recordedSurface(name string) *browserSurface {
	if parsed, ok := parsedSurfaces.Load(name); ok {
		return parsed.(*browserSurface)
	}
	text, err := recordedSurfaces.ReadFile("surface/" + name + ".txt")
	must(err)
	s := &browserSurface{List: surface.Parse(string(text)), inherited: map[string]bool{}}
	window, _ := s.Object("globalThis")
	s.globals, s.all = make(map[string]surface.Member, len(window.Members())), make([]string, 0, len(window.Members()))
	for _, member := range window.Members() {
		s.all = append(s.all, member.Name)
		if s.globals[member.Name] = member; member.Enumerable {
			s.enumerable = append(s.enumerable, member.Name)
		}
	}
	if scope, ok := s.Object("WorkerGlobalScope"); ok {
		for _, member := range scope.Members() {
			s.globals[member.Name], s.inherited[member.Name] = member, true
		}
	}
	parsedSurfaces.Store(name, s)
	return s
}

// conform gives an object the members of the recorded one of that name.
func (l *loop) conform(object *goja.Object, name string) {
	shape, _ := l.surface().Object(name)
	shape.Conform(l.Agent, object)
}
