// Package hosts lists the hosts, and chooses one for a snippet.
package hosts

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
	"evloop/hostbrowser"
	"evloop/hostnode"
)

const (
	nodeCJS = "node-cjs"
	nodeESM = "node-esm"
	// nodeFamily stands for whichever of the two suits the snippet.
	nodeFamily = "node"

	browser       = "browser"
	browserModule = "browser-module"
)

// Kind is a host in all its versions.
type Kind struct {
	Name     string
	Summary  string
	Versions []string
	Default  string
	// build makes the host in one of Versions.
	build func(version string) (engine.Host, error)
}

// All lists the hosts.
var All = sync.OnceValue(func() []Kind {
	return []Kind{
		nodeKind(nodeCJS, "Node.js, running a CommonJS script", hostnode.CommonJS),
		nodeKind(nodeESM, "Node.js, running an ES module", hostnode.ESModule),
		browserKind(browser, "A browser, running a classic script or a page", hostbrowser.Classic),
		browserKind(browserModule, "A browser, running a module script", hostbrowser.Module),
	}
})

// browserKind has no default version: with none, the host stands for every browser.
func browserKind(name, summary string, format hostbrowser.Format) Kind {
	return Kind{Name: name, Summary: summary, Versions: hostbrowser.Versions(), build: func(version string) (engine.Host, error) {
		return hostbrowser.New(format, version)
	}}
}

func nodeKind(name, summary string, format hostnode.Format) Kind {
	kind := Kind{Name: name, Summary: summary, Default: strconv.Itoa(hostnode.DefaultVersion)}
	for _, version := range hostnode.Versions(format) {
		kind.Versions = append(kind.Versions, strconv.Itoa(version))
	}
	kind.build = func(version string) (engine.Host, error) {
		major, err := strconv.Atoi(version)
		if err != nil {
			return nil, err
		}
		return hostnode.New(format, major)
	}
	return kind
}

// Modules lists the built-in modules that the default version models.
func (k Kind) Modules() []string {
	if host, ok := (Choice{Spec: Spec{k.Name, k.Default}}).Host().(interface{ Modules() []string }); ok {
		return host.Modules()
	}
	return []string{}
}

// Spec is a value of --host. An empty part is left to inference or to the default.
type Spec struct {
	Name    string
	Version string
}

// Parse reads NAME[@VERSION].
func Parse(text string) (Spec, error) {
	name, version, versioned := strings.Cut(strings.ToLower(text), "@")
	versions := versionsOf(name)
	if versions == nil {
		return Spec{}, fmt.Errorf("there is no such host; use %s, with a version as in %s@%s",
			units.OneOf(names()), nodeFamily, All()[0].Default)
	}
	if versioned && !slices.Contains(versions, version) {
		return Spec{}, fmt.Errorf("the version of %s must be %s", name, units.OneOf(versions))
	}
	return Spec{Name: name, Version: version}, nil
}

func (s Spec) String() string {
	if s.Version == "" {
		return s.Name
	}
	return s.Name + "@" + s.Version
}

// IsBrowser reports whether the host has a page.
func (s Spec) IsBrowser() bool { return s.Name == browser || s.Name == browserModule }

// Browsers lists each browser, with the kind of script that like has if it is one of them.
func Browsers(like Spec) (specs []Spec) {
	if !like.IsBrowser() {
		like.Name = browser
	}
	for _, version := range versionsOf(like.Name) {
		specs = append(specs, Spec{like.Name, version})
	}
	return specs
}

// Specs lists everything that Parse accepts.
func Specs() []string {
	specs := names()
	for _, name := range names() {
		for _, version := range versionsOf(name) {
			specs = append(specs, Spec{name, version}.String())
		}
	}
	return specs
}

func names() []string {
	list := []string{nodeFamily}
	for _, kind := range All() {
		list = append(list, kind.Name)
	}
	return list
}

func versionsOf(name string) []string {
	if name == nodeFamily {
		name = nodeCJS
	}
	return kindOf(name).Versions
}

func kindOf(name string) Kind {
	for _, kind := range All() {
		if kind.Name == name {
			return kind
		}
	}
	return Kind{}
}
