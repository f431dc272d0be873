package resolve

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"
	"sync"

	"evloop/engine"
	"evloop/engine/packages"
	"evloop/hostnode/internal/jserror"
)

// Manifest is a package.json.
type Manifest struct {
	*packages.Manifest
	Format Format
	// Warned is set once Node has complained that it has no type.
	Warned bool
}

func (r *Resolver) manifestIn(folder string) *Manifest {
	m, known := r.manifests[folder]
	if file := path.Join(folder, "package.json"); !known && r.IsFile(file) {
		m = r.readManifest(folder, file)
	}
	r.manifests[folder] = m
	return m
}

func (r *Resolver) readManifest(folder, file string) *Manifest {
	parsed, err := packages.Parse(folder, []byte(r.Read(file)))
	if err != nil {
		r.agent.Refuse("a package.json that is not valid, as " + file + " is")
	}
	if !r.profile.ReadsManifests {
		parsed.Exports, parsed.Imports, parsed.Type = nil, nil, ""
	}
	return &Manifest{Manifest: parsed, Format: map[string]Format{"module": ESModule, "commonjs": CommonJS}[parsed.Type]}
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

var packageName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(@[^%\\]*/|[^@.%\\])[^%\\]*$`) })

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
	name, subpath := packages.Split(specifier)
	if scope != nil && scope.Name == name && scope.Exports != nil {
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
	case m != nil && m.Exports != nil:
		return q.resolveExports(m, subpath), true
	case q.condition == "import":
		return result, q.resolver.isFolder(folder)
	case subpath == ".":
		if file := q.resolver.findFile(folder, asFile); file != "" {
			return packageResult{path: file, exact: true}, true
		}
	}
	return result, q.resolver.findFileOrFolder(result.path) != "" || subpath == "." && m != nil && m.Main != ""
}

func (q packageQuery) resolveExports(m *Manifest, subpath string) packageResult {
	if result := q.follow(m, m.Export(subpath, q.conditions())); result.path != "" {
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
		if result := q.follow(m, m.Import(specifier, q.conditions())); result.path != "" {
			return result
		}
		where = " in package " + m.Path()
	}
	if q.condition == "require" && (m == nil || m.Imports == nil) {
		return packageResult{}
	}
	panic(jserror.Coded(q.resolver.agent, "TypeError", "ERR_PACKAGE_IMPORT_NOT_DEFINED",
		fmt.Sprintf(`Package import specifier "%s" is not defined%s imported from %s`, specifier, where, q.from)))
}

func (q packageQuery) follow(m *Manifest, target packages.Target) packageResult {
	if target.Fault != "" {
		q.resolver.agent.Refuse(target.Fault)
	}
	if target.Package == "" {
		return packageResult{path: target.File, exact: true}
	}
	q.from, q.folders = m.Path(), packages.Folders(m.Folder)
	result := q.resolve(target.Package)
	if result.path == "" {
		q.resolver.agent.Refuse(fmt.Sprintf("the target %q in %s, which is not installed", target.Package, m.Path()))
	}
	return result
}

func (q packageQuery) conditions() []string {
	conditions := []string{"node", "node-addons", q.condition}
	if q.resolver.profile.RequiresModules {
		conditions = append(conditions, "module-sync")
	}
	return conditions
}
