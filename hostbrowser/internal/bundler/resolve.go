package bundler

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"evloop/engine/packages"
)

// extensions are tried in esbuild's order.
var extensions = []string{"", ".tsx", ".ts", ".jsx", ".js", ".css", ".json"}

// omitted stands for a module that a package leaves out in a browser.
const omitted = "/(empty).js"

// manner is the condition by which a package tells an import from a require.
type manner string

const (
	imported manner = "import"
	required manner = "require"
)

// resolver finds files through the agent, which keeps it to the project's code and packages.
type resolver struct {
	*Bundler
	manner manner
}

// find returns the real path of what a specifier means in a file, or "".
func (r resolver) find(specifier, from string) string {
	scope := r.scopeOf(from)
	if replacement, isReplaced := scope.ForBrowser[specifier]; isReplaced && !packages.IsPath(specifier) {
		return r.replaced(scope, replacement)
	}
	var found string
	switch {
	case path.IsAbs(specifier):
		found = r.fileOrFolder(r.site.Resolve(specifier, r.site.PageAddress).Path)
	case packages.IsPath(specifier):
		found = r.fileOrFolder(path.Join(path.Dir(from), specifier))
	case strings.HasPrefix(specifier, "#"):
		found = r.follow(scope, scope.Import(specifier, r.conditions()))
	default:
		found = r.inPackage(specifier, from)
	}
	if found == "" || found == omitted {
		return found
	}
	return r.forBrowser(r.files.Realpath(found))
}

func (r resolver) conditions() []string {
	return []string{"browser", "module", r.mode, string(r.manner)}
}

func (r resolver) forBrowser(file string) string {
	scope := r.scopeOf(file)
	relative := strings.TrimPrefix(file, scope.Folder+"/")
	for _, key := range []string{"./" + relative, relative, "./" + strings.TrimSuffix(relative, ".js")} {
		if replacement, isReplaced := scope.ForBrowser[key]; isReplaced {
			return r.replaced(scope, replacement)
		}
	}
	return file
}

func (r resolver) replaced(scope *packages.Manifest, replacement string) string {
	if replacement == "" {
		return omitted
	}
	if own := r.fileOrFolder(path.Join(scope.Folder, replacement)); own != "" || packages.IsPath(replacement) {
		return own
	}
	return r.inPackage(replacement, scope.Path())
}

func (r resolver) inPackage(specifier, from string) string {
	name, subpath := packages.Split(specifier)
	for _, installed := range packages.Folders(path.Dir(from)) {
		folder := path.Join(installed, name)
		if m := r.manifestIn(folder); m != nil && m.Exports != nil {
			return r.follow(m, m.Export(subpath, r.conditions()))
		}
		if found := r.fileOrFolder(path.Join(folder, subpath)); found != "" {
			return found
		}
	}
	return ""
}

func (r resolver) follow(m *packages.Manifest, target packages.Target) string {
	switch {
	case target.Fault != "":
		r.loop.Refuse(target.Fault)
	case target.Package != "":
		return r.inPackage(target.Package, m.Path())
	case target.File != "" && r.files.IsFile(target.File):
		return target.File
	}
	return ""
}

func (r resolver) fileOrFolder(name string) string {
	if found := r.file(name); found != "" {
		return found
	}
	if m := r.manifestIn(name); m != nil {
		main := cmp.Or(m.Browser, m.Module, m.Main)
		if r.manner == required {
			main = cmp.Or(m.Browser, m.Main, m.Module)
		}
		if found := cmp.Or(r.file(path.Join(name, main)), r.file(path.Join(name, main, "index"))); found != "" {
			return found
		}
	}
	return r.file(path.Join(name, "index"))
}

// file also takes the name that TypeScript has once it is compiled.
func (b *Bundler) file(name string) string {
	for _, extension := range extensions {
		if b.files.IsFile(name + extension) {
			return name + extension
		}
	}
	if extension := path.Ext(name); extension == ".js" || extension == ".jsx" {
		for _, source := range []string{".ts", ".tsx"} {
			if stem := strings.TrimSuffix(name, extension); b.files.IsFile(stem + source) {
				return stem + source
			}
		}
	}
	return ""
}

func (b *Bundler) manifestIn(folder string) *packages.Manifest {
	m, isKnown := b.manifests[folder]
	if file := path.Join(folder, "package.json"); !isKnown && b.files.IsFile(file) {
		var err error
		if m, err = packages.Parse(folder, []byte(b.read(file))); err != nil {
			b.loop.Refuse(fmt.Sprintf("a package.json that is not valid, as %s is", b.nameOf(file)))
		}
	}
	b.manifests[folder] = m
	return m
}

// scopeOf returns the manifest that is nearest to a file, or an empty one if there is none in sight.
func (b *Bundler) scopeOf(file string) *packages.Manifest {
	for folder := path.Dir(file); folder != "/" && path.Base(folder) != "node_modules"; folder = path.Dir(folder) {
		if _, err := b.agent.Modules().Stat(path.Join(folder, "package.json")); err == nil {
			return b.manifestIn(folder)
		}
	}
	return &packages.Manifest{}
}
