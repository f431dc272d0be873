package packages

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// Target is what a manifest maps a specifier to. It is zero if that is nothing.
type Target struct {
	// File is a path that may not exist.
	File string
	// Package is a specifier that is to be resolved from the manifest's folder.
	Package string
	// Fault describes a target that is not allowed.
	Fault string
}

// Export is PACKAGE_EXPORTS_RESOLVE: https://nodejs.org/api/esm.html#resolution-algorithm-specification
// The condition "default" always holds.
func (m *Manifest) Export(subpath string, conditions []string) (found Target) {
	q := query{manifest: m, conditions: conditions}
	switch table := m.Exports; {
	case table != nil && len(table.entries) > 0 && strings.HasPrefix(table.entries[0].key, "."):
		found = q.match(table, subpath)
	case subpath == ".":
		found, _ = q.target(table, "")
	}
	return found
}

// Import is Export for a specifier that begins with "#".
func (m *Manifest) Import(specifier string, conditions []string) Target {
	if m.Imports == nil {
		return Target{}
	}
	return query{manifest: m, conditions: conditions, mayBePackage: true}.match(m.Imports, specifier)
}

type query struct {
	manifest     *Manifest
	conditions   []string
	mayBePackage bool
}

// match is PACKAGE_IMPORTS_EXPORTS_RESOLVE: the key itself, or else the most specific pattern.
func (q query) match(table *Table, wanted string) Target {
	var best entry
	star := ""
	for _, each := range table.entries {
		before, after, isPattern := strings.Cut(each.key, "*")
		if !isPattern && each.key == wanted {
			best, star = each, ""
			break
		}
		if !isPattern || len(wanted) < len(each.key) || !strings.HasPrefix(wanted, before) || !strings.HasSuffix(wanted, after) {
			continue
		}
		if rival := strings.Index(best.key, "*"); len(before) > rival || len(before) == rival && len(each.key) > len(best.key) {
			best, star = each, wanted[len(before):len(wanted)-len(after)]
		}
	}
	found, _ := q.target(best.value, star)
	return found
}

// target is PACKAGE_TARGET_RESOLVE. A null target is decided, with no path.
func (q query) target(table *Table, star string) (found Target, decided bool) {
	if table == nil {
		return found, true
	}
	if table.kind == object || table.kind == list {
		for _, each := range table.entries {
			if table.kind == object && each.key != "default" && !slices.Contains(q.conditions, each.key) {
				continue
			}
			if found, decided = q.target(each.value, star); found != (Target{}) || decided && table.kind == object {
				break
			}
		}
		return found, decided
	}
	named := strings.ReplaceAll(table.text, "*", star)
	if rest, ok := strings.CutPrefix(named, "./"); ok && !slices.ContainsFunc(strings.Split(rest, "/"), leavesPackage) {
		return Target{File: path.Join(q.manifest.Folder, rest)}, true
	}
	if !q.mayBePackage || table.kind != text || named == "" || strings.ContainsAny(named[:1], "./#") {
		return Target{Fault: fmt.Sprintf("the invalid target %q in %s", named, q.manifest.Path())}, true
	}
	return Target{Package: named}, true
}

func leavesPackage(segment string) bool {
	return segment == "." || segment == ".." || strings.EqualFold(segment, "node_modules")
}
