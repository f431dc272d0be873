// Package hostnode is Node.js as a host: libuv's loop, and the queues and libraries that Node builds on it.
package hostnode

import (
	"fmt"
	"slices"

	"evloop/engine"
)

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
	profile profile
}

// Versions lists the major versions that can run a format, oldest first.
func Versions(format Format) (versions []int) {
	for _, p := range profiles {
		if format == CommonJS || !p.lacksESModules {
			versions = append(versions, p.major)
		}
	}
	return versions
}

// New returns the host for a format and one of its Versions.
func New(format Format, version int) (*Host, error) {
	if !slices.Contains(Versions(format), version) {
		return nil, fmt.Errorf("the version of Node must be one of %v, not %d", Versions(format), version)
	}
	return &Host{format, profiles[slices.IndexFunc(profiles, func(p profile) bool { return p.major == version })]}, nil
}

// Name implements engine.Host.
func (h *Host) Name() string {
	if h.format == ESModule {
		return fmt.Sprintf("node-esm@%d", h.profile.major)
	}
	return fmt.Sprintf("node-cjs@%d", h.profile.major)
}

// Dialect implements engine.Host.
func (h *Host) Dialect() engine.Dialect { return h.profile.dialect }

// Modules lists the built-in modules that the host models.
func (h *Host) Modules() []string { return modelledModules(h.profile.major) }

// Main implements engine.Host.
func (h *Host) Main(main *engine.Agent, config engine.Config) error {
	t := h.mainThread(main, config)
	if err := t.start(h.format); err != nil {
		return err
	}
	t.runUntilIdle()
	t.exitNaturally()
	return nil
}

func (h *Host) mainThread(main *engine.Agent, config engine.Config) *thread {
	return newThread(main, h.profile, config, newFamily(h.format == ESModule), nil)
}
