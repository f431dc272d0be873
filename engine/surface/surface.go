// Package surface reads recorded lists of what a real runtime has, and gives objects the members that they lack as
// stand-ins that refuse by name.
//
// A line of a list is "module" or "object", its own entry, and an entry for each member. An entry is
// NAME:KIND, then "g" for a getter or "s" for a getter with a setter, then "-" if it is not enumerable.
package surface

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"evloop/engine/internal/gojax"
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
	Name    string
	Kind    Kind
	details *details
}

// details are worked out when they are first asked for, and runs share them.
type details struct {
	entries            string
	parsing, outlining sync.Once
	members            []Member
	outline            *gojax.Outline
}

// Members returns the properties in their real order.
func (shape Shape) Members() []Member {
	d := shape.details
	d.parsing.Do(func() { d.members = parseEntries(d.entries) })
	return d.members
}

// outline is for a shape that is always used in one way.
func (shape Shape) outline(adds bool) *gojax.Outline {
	d := shape.details
	d.outlining.Do(func() {
		names := make([]string, len(shape.Members()))
		for i, member := range shape.Members() {
			names[i] = member.Name
		}
		d.outline = gojax.NewOutline(names, adds)
	})
	return d.outline
}

// List is the surface of one runtime.
type List struct{ modules, objects map[string]Shape }

// Module finds a built-in module. Its name has the "node:" prefix only if it cannot do without.
func (r *List) Module(name string) (Shape, bool) {
	shape, ok := r.modules[name]
	return shape, ok
}

// ModuleNames returns the sorted names of the built-in modules.
func (r *List) ModuleNames() []string { return slices.Sorted(maps.Keys(r.modules)) }

// Object finds an object such as "process.stdout". A host's "globalThis" leaves out the language's own globals.
func (r *List) Object(name string) (Shape, bool) {
	shape, ok := r.objects[name]
	return shape, ok
}

// Parse reads a list. It leaves the members of each line until they are asked for.
func Parse(text string) *List {
	r := &List{modules: map[string]Shape{}, objects: map[string]Shape{}}
	sections := map[string]map[string]Shape{"module": r.modules, "object": r.objects}
	for line := range strings.Lines(text) {
		section, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		if shapes, ok := sections[section]; ok {
			entry, members, _ := strings.Cut(rest, " ")
			own := parseEntry(entry)
			shapes[own.Name] = Shape{own.Name, own.Kind, &details{entries: members}}
		}
	}
	return r
}

func parseEntries(text string) []Member {
	members := make([]Member, 0, strings.Count(text, ":"))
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
