package loader

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"syscall"

	"github.com/dop251/goja"

	"evloop/engine"
)

// format is how a file's text becomes a module.
type format int

const (
	// undecided waits for the text, whose syntax tells.
	undecided format = iota
	unknownFormat
	commonJS
	esModule
	jsonModule
	builtinModule
)

// stat returns nil where there is nothing to load.
func (l *Loader) stat(name string) fs.FileInfo {
	info, err := l.agent.Files().Stat(name)
	var errno syscall.Errno
	if errors.As(err, &errno) {
		return nil
	}
	l.refuseIfUnreadable(name, err)
	return info
}

func (l *Loader) isFile(name string) bool {
	info := l.stat(name)
	return info != nil && !info.IsDir()
}

func (l *Loader) isFolder(name string) bool {
	info := l.stat(name)
	return info != nil && info.IsDir()
}

func (l *Loader) realpath(name string) string {
	resolved, err := l.agent.Files().Realpath(name)
	l.refuseIfUnreadable(name, err)
	return resolved
}

func (l *Loader) read(name string) string {
	data, err := l.agent.Files().ReadFile(name)
	l.refuseIfUnreadable(name, err)
	return strings.ToValidUTF8(strings.TrimPrefix(string(data), "\ufeff"), "\ufffd")
}

func (l *Loader) refuseIfUnreadable(name string, err error) {
	switch {
	case errors.Is(err, engine.ErrOutsideRoot):
		l.agent.Refuse(fmt.Sprintf("loading %s, which is outside the folder that the snippet may read; widen that with --root", name))
	case err != nil:
		l.agent.Refuse(fmt.Sprintf("loading %s, which cannot be read (%v)", name, err))
	}
}

// parseJSON throws a SyntaxError that names the file.
func (l *Loader) parseJSON(name, text string) (value goja.Value) {
	if thrown := l.agent.Try(func() { value = l.invoke(l.vm.Get("JSON"), "parse", l.text(text)) }); thrown != nil {
		if message := messageOf(thrown, "SyntaxError"); message != "" {
			reword(thrown, name+": "+message)
		}
		panic(thrown)
	}
	return value
}

func isTypeScript(name string) bool {
	extension := path.Ext(name)
	return extension == ".ts" || extension == ".mts" || extension == ".cts"
}

// formatOf is what a file's name and its package say.
func (l *Loader) formatOf(name string) format {
	// A TypeScript entry runs on every release, and so do its files.
	if isTypeScript(name) && !l.profile.stripsTypes && !isTypeScript(l.entry.Path) {
		l.agent.Refuse(fmt.Sprintf("loading %s in a release of Node that has no TypeScript", path.Base(name)))
	}
	switch extension := path.Ext(name); extension {
	case ".json":
		return jsonModule
	case ".node", ".wasm":
		l.agent.Refuse("loading a " + extension + " file")
	case ".cjs", ".cts":
		return commonJS
	case ".mjs", ".mts":
		if !l.profile.readsManifests {
			return commonJS
		}
		return esModule
	case ".js", ".ts", "":
		return l.formatByPackage(name)
	}
	return unknownFormat
}

func (l *Loader) formatByPackage(name string) format {
	scope, hidden := l.scopeOf(name)
	switch {
	case scope != nil && scope.format != undecided:
		return scope.format
	// A release without detection can run a .js entry as a module only under a "type" that is not in sight.
	case l.profile.detectsModuleSyntax, hidden, l.entryJob != nil && path.Ext(l.entry.Path) != ".mjs":
		return undecided
	}
	return commonJS
}

func (l *Loader) formatBySyntax(source engine.Source) format {
	if engine.HasModuleSyntax(source) || l.redeclaresWrapperName(source) {
		return esModule
	}
	return commonJS
}

// redeclaresWrapperName reports whether a file is a module because a declaration such as "const module" is valid only there.
func (l *Loader) redeclaresWrapperName(source engine.Source) bool {
	if !l.profile.detectsModuleSyntax {
		return false
	}
	_, err := l.agent.Compiler.CompileFunction(source, wrapperParameters...)
	fault, isFault := errors.AsType[*engine.SyntaxError](err)
	if !isFault || !slices.ContainsFunc(wrapperParameters, func(name string) bool {
		return fault.Message == "Identifier '"+name+"' has already been declared"
	}) {
		return false
	}
	if _, err := l.agent.Compiler.CompileModule(source); err != nil {
		return false
	}
	if _, hidden := l.scopeOf(source.Path); hidden {
		l.agent.Refuse(fmt.Sprintf("%s, whose format depends on a package.json outside the folder that the snippet may read; widen that with --root", path.Base(source.Path)))
	}
	return true
}

// RetriesAsModule reports whether Node runs an entry that does not compile as CommonJS as an ES module instead.
func (l *Loader) RetriesAsModule(entry engine.Source) bool {
	return l.formatOf(entry.Path) == undecided && l.redeclaresWrapperName(entry)
}
