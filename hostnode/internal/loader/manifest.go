package loader

import (
	"errors"
	"path"

	"github.com/dop251/goja"

	"evloop/engine"
)

// manifest is a package.json.
type manifest struct {
	folder, name, main string
	format             format
	// exports and imports are nil when absent. They stay JavaScript values, since the order of keys counts.
	exports, imports goja.Value
	// warned is set once Node has complained that the manifest has no type.
	warned bool
}

func (m *manifest) path() string { return path.Join(m.folder, "package.json") }

func (l *Loader) manifestIn(folder string) *manifest {
	m, known := l.manifests[folder]
	if file := path.Join(folder, "package.json"); !known && l.isFile(file) {
		m = l.readManifest(folder, file)
	}
	l.manifests[folder] = m
	return m
}

func (l *Loader) readManifest(folder, file string) *manifest {
	var fields *goja.Object
	text := l.read(file)
	if l.agent.Try(func() { fields, _ = l.parseJSON(file, text).(*goja.Object) }) != nil || fields == nil {
		l.agent.Refuse("a package.json that is not valid, as " + file + " is")
	}
	field := func(name string) goja.Value {
		if value := fields.Get(name); value != nil && !goja.IsNull(value) {
			return value
		}
		return nil
	}
	textField := func(name string) string {
		if value := field(name); goja.IsString(value) {
			return value.String()
		}
		return ""
	}
	m := &manifest{folder: folder, name: textField("name"), main: textField("main")}
	if l.profile.readsManifests {
		m.exports, m.imports = field("exports"), field("imports")
		m.format = map[string]format{"module": esModule, "commonjs": commonJS}[textField("type")]
	}
	return m
}

// scopeOf is LOOKUP_PACKAGE_SCOPE. Hidden means that the nearest manifest is outside the root.
// That is no refusal, since most snippets lie somewhere in a project on which they do not depend.
func (l *Loader) scopeOf(file string) (scope *manifest, hidden bool) {
	if !l.profile.readsManifests {
		return nil, false
	}
	for folder := path.Dir(file); path.Base(folder) != "node_modules"; folder = path.Dir(folder) {
		if _, known := l.manifests[folder]; !known {
			if _, err := l.agent.Files().Stat(path.Join(folder, "package.json")); errors.Is(err, engine.ErrOutsideRoot) {
				return nil, true
			}
		}
		if scope = l.manifestIn(folder); scope != nil || folder == path.Dir(folder) {
			break
		}
	}
	return scope, false
}

// packageFolders lists where the packages of a folder's files may be installed, nearest first.
func packageFolders(folder string) (folders []string) {
	for ; ; folder = path.Dir(folder) {
		if path.Base(folder) != "node_modules" {
			folders = append(folders, path.Join(folder, "node_modules"))
		}
		if folder == path.Dir(folder) {
			return folders
		}
	}
}
