// Package surface lists what each release of Node really has: its globals, its built-in modules and
// their members. scripts/record-surface writes the lists.
//
// A line of a list is "module" or "object", its own entry, and an entry for each member. An entry is
// NAME:KIND, then "g" for a getter or "s" for a getter with a setter, then "-" if it is not enumerable.
package surface

import (
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Kind is as much of typeof as a stand-in needs.
type Kind byte

// The kinds. Null is a Primitive.
const (
	Function  Kind = 'f'
	Object    Kind = 'o'
	Undefined Kind = 'u'
	Primitive Kind = 'p'
)

// Member is a property.
type Member struct {
	Name                       string
	Kind                       Kind
	Enumerable, Getter, Setter bool
}

// Shape is a module's exports or another object.
type Shape struct {
	Name string
	Kind Kind
	// Members returns the properties in their real order. Runs share the slice.
	Members func() []Member
}

// Release is the surface of one version.
type Release struct{ modules, objects map[string]Shape }

//go:embed node*.txt
var lists embed.FS

var releases sync.Map

// Of returns the surface of a major version, which must have been recorded.
func Of(major int) *Release {
	release, ok := releases.Load(major)
	if !ok {
		text, err := lists.ReadFile(fmt.Sprintf("node%d.txt", major))
		if err != nil {
			panic(err)
		}
		release, _ = releases.LoadOrStore(major, parse(string(text)))
	}
	return release.(*Release)
}

// Module finds a built-in module. Its name has the "node:" prefix only if it cannot do without.
func (r *Release) Module(name string) (Shape, bool) {
	shape, ok := r.modules[name]
	return shape, ok
}

// ModuleNames returns the sorted names of the built-in modules.
func (r *Release) ModuleNames() []string { return slices.Sorted(maps.Keys(r.modules)) }

// Object finds an object such as "process.stdout". "globalThis" leaves out the language's own globals.
func (r *Release) Object(name string) (Shape, bool) {
	shape, ok := r.objects[name]
	return shape, ok
}

func parse(text string) *Release {
	r := &Release{modules: map[string]Shape{}, objects: map[string]Shape{}}
	sections := map[string]map[string]Shape{"module": r.modules, "object": r.objects}
	for line := range strings.Lines(text) {
		section, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		if shapes, ok := sections[section]; ok {
			entry, members, _ := strings.Cut(rest, " ")
			own := parseEntry(entry)
			shapes[own.Name] = Shape{own.Name, own.Kind, sync.OnceValue(func() []Member { return parseEntries(members) })}
		}
	}
	return r
}

func parseEntries(text string) (members []Member) {
	for entry := range strings.FieldsSeq(text) {
		members = append(members, parseEntry(entry))
	}
	return members
}

func parseEntry(entry string) Member {
	colon := strings.LastIndexByte(entry, ':')
	flags := entry[colon+2:]
	return Member{
		Name: entry[:colon], Kind: Kind(entry[colon+1]), Enumerable: !strings.Contains(flags, "-"),
		Getter: strings.ContainsAny(flags, "gs"), Setter: strings.Contains(flags, "s"),
	}
}
