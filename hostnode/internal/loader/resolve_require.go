package loader

import (
	"path"
	"strings"

	"github.com/dop251/goja"
)

var extensions = []string{".js", ".json", ".node"}

func isPath(specifier string) bool {
	first, _, _ := strings.Cut(specifier, "/")
	return specifier != "" && (first == "" || first == "." || first == "..")
}

// joinKeepingSlash ends in a slash if the specifier can only mean a folder.
func joinKeepingSlash(folder, specifier string) string {
	if path.IsAbs(specifier) {
		folder = "/"
	}
	joined := path.Join(folder, specifier)
	if last := specifier[strings.LastIndex(specifier, "/")+1:]; joined != "/" && (last == "" || last == "." || last == "..") {
		joined += "/"
	}
	return joined
}

// resolveRequire returns the real path that a specifier means from any of the folders, or a built-in's name.
func (l *Loader) resolveRequire(specifier string, parent *commonJSModule, folders ...string) string {
	for _, folder := range folders {
		if found := l.findRequired(specifier, parent.file, folder); found != "" {
			return found
		}
	}
	message := "Cannot find module '" + specifier + "'"
	var stack []string
	for m := parent; m != nil; m = m.parent {
		stack = append(stack, m.file)
	}
	if l.profile.listsRequireStack {
		message += "\nRequire stack:\n- " + strings.Join(stack, "\n- ")
	}
	thrown := l.agent.NewError("Error", message)
	l.put(thrown, "code", l.text("MODULE_NOT_FOUND"))
	if l.profile.listsRequireStack {
		l.put(thrown, "requireStack", l.list(stack))
	}
	panic(thrown)
}

// findRequired is resolveRequire for one folder, and returns "" if there is no such file.
func (l *Loader) findRequired(specifier, from, folder string) string {
	var result packageResult
	switch _, builtin := l.host.Builtin(specifier); {
	case builtin:
		return specifier
	case specifier == "", strings.HasPrefix(specifier, "node:"), strings.HasPrefix(specifier, "file:"):
		return ""
	case isPath(specifier):
		result.path = joinKeepingSlash(folder, specifier)
	default:
		result = packageQuery{l, "require", from, packageFolders(folder)}.resolve(specifier)
	}
	found := ""
	switch {
	case result.builtin, result.path == "":
		return result.path
	case !result.exact:
		found = l.findFileOrFolder(result.path)
	case l.isFile(result.path):
		found = result.path
	}
	if found == "" {
		return ""
	}
	return l.realpath(found)
}

func (l *Loader) findFileOrFolder(name string) string {
	if !strings.HasSuffix(name, "/") {
		if found := l.findFile(name); found != "" {
			return found
		}
	}
	if !l.isFolder(name) {
		return ""
	}
	return l.findMain(path.Clean(name))
}

func (l *Loader) findFile(name string) string {
	if l.isFile(name) {
		return name
	}
	return l.findWithExtension(name)
}

func (l *Loader) findWithExtension(name string) string {
	for _, extension := range extensions {
		if l.isFile(name + extension) {
			return name + extension
		}
	}
	return ""
}

func (l *Loader) findMain(folder string) string {
	if m := l.manifestIn(folder); m != nil && m.main != "" {
		main := path.Join(folder, m.main)
		if found := l.findFile(main); found != "" {
			return found
		}
		if found := l.findWithExtension(path.Join(main, "index")); found != "" {
			return found
		}
	}
	return l.findWithExtension(path.Join(folder, "index"))
}

// resolveFunction makes require.resolve.
func (l *Loader) resolveFunction(m *commonJSModule) goja.Value {
	resolve := l.agent.Function("resolve", 2, func(c goja.FunctionCall) goja.Value {
		specifier, folders := l.checkString("request", c.Argument(0)), []string{path.Dir(m.file)}
		if options, ok := c.Argument(1).(*goja.Object); ok && !isMissing(options.Get("paths")) {
			folders = nil
			paths := options.Get("paths").ToObject(l.vm)
			for _, index := range paths.Keys() {
				folders = append(folders, l.invoke(l.agent.Require("path"), "resolve", paths.Get(index)).String())
			}
		}
		return l.text(l.resolveRequire(specifier, m, folders...))
	})
	// The real list ends in folders that depend on the machine.
	l.put(resolve, "paths", l.agent.Values.StandIn("require.resolve.paths", true))
	return resolve
}
