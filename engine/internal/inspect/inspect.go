// Package inspect turns JavaScript values into text as Node's util.inspect and util.format do.
package inspect

import (
	"strings"

	"github.com/dop251/goja"
)

// Style holds what differs between versions of Node.
type Style struct{ major int }

// NodeStyle returns the style of a major version of Node.
func NodeStyle(major int) Style { return Style{major} }

// Realm is what the inspector needs from the engine.
type Realm interface {
	Runtime() *goja.Runtime
	PromiseState(o *goja.Object) (state string, result goja.Value, ok bool)
	Namespace(o *goja.Object) (names []string, values []goja.Value, ok bool)
	Refuse(name string)
}

// Inspector prints the values of one runtime.
type Inspector struct {
	realm Realm
	style Style
}

// New returns the inspector of a runtime.
func New(realm Realm, style Style) *Inspector { return &Inspector{realm, style} }

// Format is util.format.
func (i *Inspector) Format(args []goja.Value) string {
	parts := make([]string, len(args))
	for n, arg := range args {
		parts[n] = i.Inspect(arg)
	}
	return strings.Join(parts, " ")
}

// Inspect is util.inspect with the default options.
func (i *Inspector) Inspect(v goja.Value) string { return v.String() }

// Uncaught is the value as a crash dump prints it.
func (i *Inspector) Uncaught(v goja.Value) string { return i.Inspect(v) }

// Exports is the 'engine/inspect' module.
func (i *Inspector) Exports() goja.Value {
	i.realm.Refuse("util.inspect")
	return nil
}
