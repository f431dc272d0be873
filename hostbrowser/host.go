// Package hostbrowser is a web browser as a host: the HTML standard's event loop, and the page that it serves.
package hostbrowser

import (
	"fmt"
	"slices"

	"evloop/engine"
)

// Format is the kind of script that an entry is, unless it is a page.
type Format int

// The formats.
const (
	Classic Format = iota
	Module
)

// Host is a browser. It implements engine.Host.
type Host struct {
	format Format
	// profile is nil for any browser.
	profile *profile
}

// Versions lists the browsers that can be named.
func Versions() (names []string) {
	for _, p := range profiles {
		names = append(names, p.name)
	}
	return names
}

// New returns the host for one of Versions. With an empty version it runs like the first, and a search
// covers all of them and the standard's freedom among task sources.
func New(format Format, version string) (*Host, error) {
	if version == "" {
		return &Host{format: format}, nil
	}
	i := slices.Index(Versions(), version)
	if i < 0 {
		return nil, fmt.Errorf("the browser must be one of %v, not %s", Versions(), version)
	}
	return &Host{format, profiles[i]}, nil
}

// Name implements engine.Host.
func (h *Host) Name() string {
	name := "browser"
	if h.format == Module {
		name += "-module"
	}
	if h.profile != nil {
		name += "@" + h.profile.name
	}
	return name
}

// Dialect implements engine.Host.
func (h *Host) Dialect() engine.Dialect {
	if h.profile == nil {
		return profiles[0].dialect
	}
	return h.profile.dialect
}

// Main implements engine.Host.
func (h *Host) Main(main *engine.Agent, config engine.Config) error {
	l := newLoop(main, config, h.chooseProfile(main), h.profile == nil, nil)
	if err := l.openPage(h.format); err != nil {
		return err
	}
	l.run()
	l.outliveWorkers()
	return l.user.fault
}

func (h *Host) chooseProfile(main *engine.Agent) *profile {
	if h.profile != nil {
		return h.profile
	}
	return profiles[main.Choose(len(profiles), func(option int) engine.Question {
		return engine.Question{Yes: "the browser is " + profiles[option].title}
	})]
}
