// Package hostnode is Node.js as a host: libuv's loop, and the queues and libraries that Node builds on it.
package hostnode

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"

	"evloop/engine"
	"evloop/hostnode/internal/builtins"
	"evloop/hostnode/internal/profile"
	"evloop/hostnode/internal/rules"
)

//go:embed all:js
var embedded embed.FS

// scripts holds the built-in JavaScript.
var scripts, _ = fs.Sub(embedded, "js")

// Format is the module format of the entry.
type Format int

// The formats.
const (
	CommonJS Format = iota
	ESModule
)

// DefaultVersion is the major version of Node that runs when none is named.
const DefaultVersion = 24

// Host is one version of Node with one format. It implements engine.Host.
type Host struct {
	format  Format
	profile *profile.Profile
}

// Versions lists the major versions that can run a format, oldest first.
func Versions(format Format) (versions []int) {
	for _, p := range profile.All {
		if format == CommonJS || !p.LacksESModules {
			versions = append(versions, p.Major)
		}
	}
	return versions
}

// New returns the host for a format and one of its Versions.
func New(format Format, version int) (*Host, error) {
	if !slices.Contains(Versions(format), version) {
		return nil, fmt.Errorf("the version of Node must be one of %v, not %d", Versions(format), version)
	}
	return &Host{format, &profile.All[slices.IndexFunc(profile.All, func(p profile.Profile) bool { return p.Major == version })]}, nil
}

// Name implements engine.Host.
func (h *Host) Name() string {
	if h.format == ESModule {
		return fmt.Sprintf("node-esm@%d", h.profile.Major)
	}
	return fmt.Sprintf("node-cjs@%d", h.profile.Major)
}

// Dialect implements engine.Host.
func (h *Host) Dialect() engine.Dialect { return h.profile.Dialect }

// Modules lists the built-in modules that the host models.
func (h *Host) Modules() []string { return builtins.Modelled(scripts, h.profile.Major) }

// Phases implements engine.Rules.
func (h *Host) Phases() []engine.Phase { return rules.Phases() }

// Decide implements engine.Rules.
func (h *Host) Decide(contest engine.Contest) engine.Rule {
	return rules.Decide(contest, h.profile, h.format == ESModule)
}

// Main implements engine.Host.
func (h *Host) Main(main *engine.Agent, config engine.Config) error {
	m := &machine{profile: h.profile, config: config, entryIsModule: h.format == ESModule}
	return m.newThread(main, nil).runEntry()
}
