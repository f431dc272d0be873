package resolve

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/hostnode/internal/jserror"
)

// Manifest is a package.json.
type Manifest struct {
	Format Format
	// Warned is set once Node has complained that it has no type.
	Warned bool

	folder, name, main string
	// exports and imports are nil when absent. They stay JavaScript values, since the order of keys counts.
	exports, imports goja.Value
}

// Path is that of the file.
func (m *Manifest) Path() string { return path.Join(m.folder, "package.json") }

func (r *Resolver) manifestIn(folder string) *Manifest {
	m, known := r.manifests[folder]
	if file := path.Join(folder, "package.json"); !known && r.isFile(file) {
		m = r.readManifest(folder, file)
	}
	r.manifests[folder] = m
	return m
}

func (r *Resolver) readManifest(folder, file string) *Manifest {
	var fields *goja.Object
	text := r.Read(file)
	if r.agent.Try(func() { fields, _ = r.ParseJSON(file, text).(*goja.Object) }) != nil || fields == nil {
		r.agent.Refuse("a package.json that is not valid, as " + file + " is")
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
	m := &Manifest{folder: folder, name: textField("name"), main: textField("main")}
	if r.profile.ReadsManifests {
		m.exports, m.imports = field("exports"), field("imports")
		m.Format = map[string]Format{"module": ESModule, "commonjs": CommonJS}[textField("type")]
	}
	return m
}

// ScopeOf is LOOKUP_PACKAGE_SCOPE. Hidden means that the nearest manifest is outside the root.
// That is no refusal, since most snippets lie somewhere in a project on which they do not depend.
func (r *Resolver) ScopeOf(file string) (scope *Manifest, hidden bool) {
	if !r.profile.ReadsManifests {
		return nil, false
	}
	for folder := path.Dir(file); path.Base(folder) != "node_modules"; folder = path.Dir(folder) {
		if _, known := r.manifests[folder]; !known {
			if _, err := r.agent.Modules().Stat(path.Join(folder, "package.json")); errors.Is(err, engine.ErrOutsideRoot) {
				return nil, true
			}
		}
		if scope = r.manifestIn(folder); scope != nil || folder == path.Dir(folder) {
			break
		}
	}
	return scope, false
}

// PackageFolders lists where the packages of a folder's files may be installed, nearest first.
func PackageFolders(folder string) (folders []string) {
	for ; ; folder = path.Dir(folder) {
		if path.Base(folder) != "node_modules" {
			folders = append(folders, path.Join(folder, "node_modules"))
		}
		if folder == path.Dir(folder) {
			return folders
		}
	}
}

// packageQuery resolves a bare or "#" specifier: https://nodejs.org/api/esm.html#resolution-algorithm-specification
type packageQuery struct {
	resolver *Resolver
	// condition is "import" or "require".
	condition string
	from      string
	// folders are where to look for packages.
	folders []string
}

// packageResult is a path that may not exist, or the specifier of a built-in module.
type packageResult struct {
	path string
	// exact is set when a manifest named the path, so that no extension is tried.
	exact   bool
	builtin bool
}

func splitPackage(specifier string) (name, subpath string) {
	segments := 1
	if strings.HasPrefix(specifier, "@") {
		segments = 2
	}
	parts := strings.SplitN(specifier, "/", segments+1)
	name = strings.Join(parts[:min(segments, len(parts))], "/")
	return name, "." + specifier[len(name):]
}

var packageName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(@[^%\\]*/|[^@.%\\])[^%\\]*$`) })

var escapingSegment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)(^|/)(\.\.?|node_modules)(/|$)`) })

func (q packageQuery) resolve(specifier string) packageResult {
	if q.resolver.isBuiltin(specifier) {
		return packageResult{path: specifier, builtin: true}
	}
	scope, hidden := q.resolver.ScopeOf(q.from)
	if strings.HasPrefix(specifier, "#") && q.resolver.profile.ReadsManifests {
		if hidden {
			q.resolver.agent.Refuse(fmt.Sprintf("%q, whose package.json is outside the folder that the snippet may read; widen that with --root", specifier))
		}
		return q.resolveImports(scope, specifier)
	}
	name, subpath := splitPackage(specifier)
	if scope != nil && scope.name == name && scope.exports != nil {
		return q.resolveExports(scope, subpath)
	}
	for _, installed := range q.folders {
		if result, found := q.resolveInstalled(path.Join(installed, name), subpath); found {
			return result
		}
	}
	switch {
	case hidden:
		// A package may import itself by its name.
		q.resolver.agent.Refuse(fmt.Sprintf("the package %q, which a package.json outside the folder that the snippet may read could provide; widen that with --root", name))
	case q.condition == "require":
	case !packageName().MatchString(name) || q.resolver.FindRequired(specifier, q.from, path.Dir(q.from)) != "":
		q.resolver.agent.Refuse(fmt.Sprintf("an import of %q, which names no package", specifier))
	default:
		panic(jserror.Coded(q.resolver.agent, "Error", "ERR_MODULE_NOT_FOUND", fmt.Sprintf("Cannot find package '%s' imported from %s", name, q.from)))
	}
	return packageResult{}
}

// resolveInstalled looks in one node_modules. Where import stops at the package's folder, require looks further for a file that it lacks.
func (q packageQuery) resolveInstalled(folder, subpath string) (result packageResult, found bool) {
	result.path = joinKeepingSlash(folder, subpath)
	m := q.resolver.manifestIn(folder)
	switch {
	case m != nil && m.exports != nil:
		return q.resolveExports(m, subpath), true
	case q.condition == "import":
		return result, q.resolver.isFolder(folder)
	case subpath == ".":
		if file := q.resolver.findFile(folder, asFile); file != "" {
			return packageResult{path: file, exact: true}, true
		}
	}
	return result, q.resolver.findFileOrFolder(result.path) != "" || subpath == "." && m != nil && m.main != ""
}

func (q packageQuery) resolveExports(m *Manifest, subpath string) packageResult {
	var result packageResult
	table, _ := m.exports.(*goja.Object)
	switch {
	case table != nil && len(table.Keys()) > 0 && strings.HasPrefix(table.Keys()[0], "."):
		result = q.match(m, table, subpath)
	case subpath == ".":
		result, _ = q.target(m, m.exports, "", false)
	}
	if result.path != "" {
		return result
	}
	message := fmt.Sprintf(`Package subpath '%s' is not defined by "exports" in %s`, subpath, m.Path())
	if subpath == "." {
		message = `No "exports" main defined in ` + m.Path()
	}
	if q.condition == "import" {
		message += " imported from " + q.from
	}
	panic(jserror.Coded(q.resolver.agent, "Error", "ERR_PACKAGE_PATH_NOT_EXPORTED", message))
}

func (q packageQuery) resolveImports(m *Manifest, specifier string) packageResult {
	where := ""
	if m != nil {
		if table, ok := m.imports.(*goja.Object); ok {
			if result := q.match(m, table, specifier); result.path != "" {
				return result
			}
		}
		where = " in package " + m.Path()
	}
	if q.condition == "require" && (m == nil || m.imports == nil) {
		return packageResult{}
	}
	panic(jserror.Coded(q.resolver.agent, "TypeError", "ERR_PACKAGE_IMPORT_NOT_DEFINED",
		fmt.Sprintf(`Package import specifier "%s" is not defined%s imported from %s`, specifier, where, q.from)))
}

// match is PACKAGE_IMPORTS_EXPORTS_RESOLVE: the key itself, or else the most specific pattern.
func (q packageQuery) match(m *Manifest, table *goja.Object, wanted string) (result packageResult) {
	best, star := "", ""
	for _, key := range table.Keys() {
		before, after, isPattern := strings.Cut(key, "*")
		if !isPattern && key == wanted {
			best, star = key, ""
			break
		}
		if !isPattern || len(wanted) < len(key) || !strings.HasPrefix(wanted, before) || !strings.HasSuffix(wanted, after) {
			continue
		}
		if rival := strings.Index(best, "*"); len(before) > rival || len(before) == rival && len(key) > len(best) {
			best, star = key, wanted[len(before):len(wanted)-len(after)]
		}
	}
	if best != "" {
		result, _ = q.target(m, table.Get(best), star, wanted[0] == '#')
	}
	return result
}

// target is PACKAGE_TARGET_RESOLVE. A null target is decided, with no path.
func (q packageQuery) target(m *Manifest, target goja.Value, star string, mayBePackage bool) (result packageResult, decided bool) {
	if choices, ok := target.(*goja.Object); ok {
		isList := choices.ClassName() == "Array"
		for _, key := range choices.Keys() {
			if !isList && !q.holds(key) {
				continue
			}
			if result, decided = q.target(m, choices.Get(key), star, mayBePackage); result.path != "" || decided && !isList {
				break
			}
		}
		return result, decided
	}
	if goja.IsNull(target) {
		return packageResult{}, true
	}
	text := strings.ReplaceAll(target.String(), "*", star)
	if rest, ok := strings.CutPrefix(text, "./"); ok && !escapingSegment().MatchString(rest) {
		return packageResult{path: path.Join(m.folder, rest), exact: true}, true
	}
	if !mayBePackage || !goja.IsString(target) || text == "" || strings.ContainsAny(text[:1], "./#") {
		q.resolver.agent.Refuse(fmt.Sprintf("the invalid target %q in %s", text, m.Path()))
	}
	q.from, q.folders = m.Path(), PackageFolders(m.folder)
	if result = q.resolve(text); result.path == "" {
		q.resolver.agent.Refuse(fmt.Sprintf("the target %q in %s, which is not installed", text, m.Path()))
	}
	return result, true
}

func (q packageQuery) holds(condition string) bool {
	switch condition {
	case "default", "node", "node-addons", q.condition:
		return true
	}
	return condition == "module-sync" && q.resolver.profile.RequiresModules
}
