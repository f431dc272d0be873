package engine

import (
	"maps"
	"slices"
	"strings"

	"evloop/engine/internal/syntax"
)

// Needs is what a snippet's text asks of its host.
type Needs struct {
	// Globals are the variables that it uses and nowhere declares, in source order.
	Globals []string
	// Detected are the undeclared variables whose typeof it compares, as code for several hosts does.
	Detected []string
	// Modules are the specifiers of its import declarations.
	Modules []string
}

// NeedsOf reads files that share their globals. One that does not parse needs nothing.
// Like HasModuleSyntax and TypeScriptTransform, it keeps its work for the run that compiles a file.
func NeedsOf(sources ...Source) (needs Needs) {
	declared := map[string]bool{"": true}
	for _, source := range sources {
		variables, requests := syntax.VariablesOf(source.Path, source.Text)
		maps.Copy(declared, variables.Declared)
		needs.Globals = append(needs.Globals, variables.Used...)
		needs.Detected = append(needs.Detected, slices.Sorted(maps.Keys(variables.Detected))...)
		for _, request := range requests {
			needs.Modules = append(needs.Modules, request.Specifier)
		}
	}
	isDeclared := func(name string) bool { return declared[name] }
	needs.Globals, needs.Detected = slices.DeleteFunc(needs.Globals, isDeclared), slices.DeleteFunc(needs.Detected, isDeclared)
	return needs
}

// HasModuleSyntax reports whether a file has import or export declarations, import.meta or top-level await.
func HasModuleSyntax(source Source) bool {
	mayHave := strings.Contains(source.Text, "port") || strings.Contains(source.Text, "await")
	return mayHave && syntax.HasModuleSyntax(source.Path, source.Text)
}

// TypeScriptTransform names what keeps plain Node, which only strips types, from running a file, such as "an enum".
func TypeScriptTransform(source Source) string {
	return syntax.TypeScriptTransform(source.Path, source.Text)
}

// IsJSX reports whether a file's extension makes it JSX, which is compiled like TypeScript.
func IsJSX(source Source) bool { return syntax.IsJSX(source.Path) }
