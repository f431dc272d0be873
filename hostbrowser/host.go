// Package hostbrowser is a web browser as a host: the HTML standard's event loop, and the page that it serves.
// Its parts are the packages under internal, which wiring.go puts together for a page and for a worker.
package hostbrowser

import (
	"cmp"
	"fmt"
	"slices"

	"evloop/engine"
	"evloop/hostbrowser/internal/network"
	"evloop/hostbrowser/internal/page"
	"evloop/hostbrowser/internal/profile"
	"evloop/hostbrowser/internal/rules"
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
	profile *profile.Profile
}

// Versions lists the browsers that can be named.
func Versions() (names []string) {
	for _, p := range profile.All {
		names = append(names, p.Name)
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
	return &Host{format, profile.All[i]}, nil
}

// Name implements engine.Host.
func (h *Host) Name() string {
	name := "browser"
	if h.format == Module {
		name += "-module"
	}
	if h.profile != nil {
		name += "@" + h.profile.Name
	}
	return name
}

// Dialect implements engine.Host.
func (h *Host) Dialect() engine.Dialect { return cmp.Or(h.profile, profile.All[0]).Dialect }

// Main implements engine.Host.
func (h *Host) Main(main *engine.Agent, config engine.Config) error {
	t := &tab{config: config, profile: h.profile, isFree: h.profile == nil, site: network.NewSite(config)}
	if main.Loose.IsLoose() {
		return t.runLoosely(main, h.format == Module)
	}
	if t.profile == nil {
		t.profile = profile.All[main.Choose(len(profile.All), func(option int) engine.Question {
			return engine.Question{Yes: "the browser is " + profile.All[option].Title}
		})]
	}
	return t.runPage(main, h.format == Module)
}

// Phases implements engine.Rules.
func (h *Host) Phases() []engine.Phase { return rules.Phases() }

// Decide implements engine.Rules.
func (h *Host) Decide(contest engine.Contest) engine.Rule { return rules.Decide(contest) }

// DecodePage turns the bytes of a page into a source without a path.
func DecodePage(data []byte) (engine.Source, error) { return page.Decode(data) }
