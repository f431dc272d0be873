// Package resolve finds the file that a specifier means, for require or for import, and tells its format. It runs none.
package resolve

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/packages"
	"evloop/hostnode/internal/jserror"
	"evloop/hostnode/internal/profile"
)

// Format is how a file's text becomes a module.
type Format int

// The formats. Undecided waits for the text, whose syntax tells.
const (
	Undecided Format = iota
	Unknown
	CommonJS
	ESModule
	JSON
	Builtin
)

// WrapperParameters are the names that only CommonJS has.
var WrapperParameters = []string{"exports", "require", "module", "__filename", "__dirname"}

// Resolver is one thread's view of the files that it can load.
type Resolver struct {
	packages.Reader
	// EntryIsModule is set once the thread's first file has turned out to be an ES module.
	EntryIsModule bool

	agent     *engine.Agent
	profile   *profile.Modules
	isBuiltin func(specifier string) bool
	entryPath string
	// manifests holds each package.json that was asked for, by folder; nil if there is none.
	manifests map[string]*Manifest
}

// New reads nothing yet.
func New(agent *engine.Agent, version *profile.Modules, isBuiltin func(specifier string) bool, entryPath string) *Resolver {
	files := packages.Reader{Agent: agent, Refuse: agent.Refuse, NameOf: func(file string) string { return file }}
	return &Resolver{Reader: files, agent: agent, profile: version, isBuiltin: isBuiltin, entryPath: entryPath, manifests: map[string]*Manifest{}}
}

func (r *Resolver) isFolder(name string) bool {
	info := r.Stat(name)
	return info != nil && info.IsDir()
}

// ParseJSON throws a SyntaxError that names the file.
func (r *Resolver) ParseJSON(name, text string) (value goja.Value) {
	rt := r.agent.Runtime()
	if thrown := r.agent.Try(func() {
		value = r.agent.Call(rt.Get("JSON").ToObject(rt).Get("parse"), rt.Get("JSON"), rt.ToValue(text))
	}); thrown != nil {
		if message := jserror.MessageOf(thrown, "SyntaxError"); message != "" {
			jserror.Reword(thrown, name+": "+message)
		}
		panic(thrown)
	}
	return value
}

// IsTypeScript goes by the extension.
func IsTypeScript(name string) bool {
	return slices.Contains([]string{".ts", ".mts", ".cts"}, path.Ext(name))
}

// FormatOf is what a file's name and its package say.
func (r *Resolver) FormatOf(name string) Format {
	// A TypeScript entry runs on every release, and so do its files.
	if IsTypeScript(name) && !r.profile.StripsTypes && !IsTypeScript(r.entryPath) {
		r.agent.Refuse(fmt.Sprintf("loading %s in a release of Node that has no TypeScript", path.Base(name)))
	}
	switch extension := path.Ext(name); extension {
	case ".json":
		return JSON
	case ".node", ".wasm":
		r.agent.Refuse("loading a " + extension + " file")
	case ".cjs", ".cts":
		return CommonJS
	case ".mjs", ".mts":
		if !r.profile.ReadsManifests {
			return CommonJS
		}
		return ESModule
	case ".js", ".ts", "":
		return r.formatByPackage(name)
	}
	return Unknown
}

func (r *Resolver) formatByPackage(name string) Format {
	scope, hidden := r.ScopeOf(name)
	switch {
	case scope != nil && scope.Format != Undecided:
		return scope.Format
	// A release without detection can run a .js entry as a module only under a "type" that is not in sight.
	case r.profile.DetectsModuleSyntax, hidden, r.EntryIsModule && path.Ext(r.entryPath) != ".mjs":
		return Undecided
	}
	return CommonJS
}

// FormatBySyntax settles a format that is Undecided.
func (r *Resolver) FormatBySyntax(source engine.Source) Format {
	if engine.HasModuleSyntax(source) || r.redeclaresWrapperName(source) {
		return ESModule
	}
	return CommonJS
}

// redeclaresWrapperName reports whether a file is a module because a declaration such as "const module" is valid only there.
func (r *Resolver) redeclaresWrapperName(source engine.Source) bool {
	if !r.profile.DetectsModuleSyntax {
		return false
	}
	_, err := r.agent.Compiler.CompileFunction(source, WrapperParameters...)
	fault, isFault := errors.AsType[*engine.SyntaxError](err)
	if !isFault || !slices.ContainsFunc(WrapperParameters, func(name string) bool {
		return fault.Message == "Identifier '"+name+"' has already been declared"
	}) {
		return false
	}
	if _, err := r.agent.Compiler.CompileModule(source); err != nil {
		return false
	}
	if _, hidden := r.ScopeOf(source.Path); hidden {
		r.agent.Refuse(fmt.Sprintf("%s, whose format depends on a package.json outside the folder that the snippet may read; widen that with --root", path.Base(source.Path)))
	}
	return true
}

// RetriesAsModule reports whether Node runs an entry that does not compile as CommonJS as an ES module instead.
func (r *Resolver) RetriesAsModule(entry engine.Source) bool {
	return r.FormatOf(entry.Path) == Undecided && r.redeclaresWrapperName(entry)
}
