package loader

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/hostnode/internal/jserror"
	"evloop/hostnode/internal/profile"
	"evloop/hostnode/internal/resolve"
	"evloop/hostnode/internal/ticks"
	"evloop/hostnode/internal/uv"
)

// esModules is the loader of ES modules: a job for each, made from its text. A chain says when each part of that happens.
type esModules struct {
	*base
	cjs   *commonJS
	pool  *uv.Pool
	ticks *ticks.Queue

	jobs map[jobKey]*job
	// compiledAs finds an ES module by the path under which the engine knows it.
	compiledAs map[string]resolve.Location
	entryJob   *job
	entryEnded bool
	// entryEnd stands for that in a loose run.
	entryEnd engine.Cell
	// lexerReady is set once a release that loads its CommonJS lexer in the background has done so.
	lexerReady bool
}

type jobKey struct{ url, attribute string }

// job is a module on its way through the loader.
type job struct {
	resolve.Location
	text         string
	module       *engine.Module
	dependencies []*job
	// required marks a job that require made.
	required bool
	isLinked bool

	// made, found and instantiated settle when the module exists, when its dependencies do, and when its
	// graph is linked. Found is nil where the dependencies were there at once, and instantiated until needed.
	made, found, instantiated *future
}

func (j *job) progress() (started, running bool) {
	if j == nil || j.module == nil {
		return false, false
	}
	return j.module.Progress()
}

func (j *job) provide() {
	modules := make([]*engine.Module, len(j.dependencies))
	for i, dependency := range j.dependencies {
		modules[i] = dependency.module
	}
	j.module.Provide(modules)
}

// graph lists a job and all that it depends on.
func (j *job) graph() []*job {
	members, seen := []*job{j}, map[*job]bool{j: true}
	for i := 0; i < len(members); i++ {
		for _, dependency := range members[i].dependencies {
			if !seen[dependency] {
				members, seen[dependency] = append(members, dependency), true
			}
		}
	}
	return members
}

// link binds a graph's imports.
func (j *job) link() {
	j.module.Link()
	for _, member := range j.graph() {
		member.isLinked = true
	}
}

// loadAtOnce reads a job's file and makes its module.
func (l *esModules) loadAtOnce(j *job, attribute string) {
	l.resolver.CheckScheme(j.Location)
	l.resolver.CheckFormat(j.Location, attribute)
	l.readSource(j)
	l.translate(j)
}

// jobAtOnce returns the job of a resolve.Location, with its whole graph loaded.
func (l *esModules) jobAtOnce(where resolve.Location, attribute string, required bool) *job {
	key := jobKey{where.URL, attribute}
	if j := l.jobs[key]; j != nil {
		return j
	}
	j := &job{Location: where, required: required}
	l.loadAtOnce(j, attribute)
	l.linkAtOnce(key, j)
	return j
}

// linkAtOnce caches a job and loads its dependencies. If one fails, every job that needs this one is forgotten.
func (l *esModules) linkAtOnce(key jobKey, j *job) {
	l.jobs[key], j.made = j, fulfilled()
	thrown := l.agent.Try(func() {
		for _, request := range j.module.Requests() {
			dependency := l.jobAtOnce(l.resolver.FindImported(request.Specifier, j.Location), request.Type, j.required)
			if j.required {
				l.checkRequiredDependency(request.Specifier, dependency, j)
			}
			j.dependencies = append(j.dependencies, dependency)
		}
		j.provide()
	})
	if thrown == nil {
		return
	}
	for key, other := range l.jobs {
		if !other.isLinked && other.found == nil && slices.Contains(other.graph(), j) {
			delete(l.jobs, key)
		}
	}
	panic(thrown)
}

// wholeObject is the export that stands for module.exports.
const wholeObject = "module.exports"

// readSource gets a job's text, and settles a format that hangs on it.
func (l *esModules) readSource(j *job) {
	switch {
	case j.Format == resolve.Builtin, j.Format == resolve.Unknown:
	case j.File == "":
		j.text = l.resolver.DecodeData(j.URL)
	default:
		j.text = l.resolver.Read(j.File)
		l.chargeLoading(len(j.text))
	}
	if j.Format != resolve.Undecided {
		return
	}
	j.Format = l.resolver.FormatBySyntax(engine.Source{Path: j.File, Text: j.text})
	scope, _ := l.resolver.ScopeOf(j.File)
	if j.Format == resolve.ESModule && l.profile.DetectsModuleSyntax && scope != nil && !scope.Warned && !strings.Contains(j.File, "/node_modules/") {
		scope.Warned = true
		jserror.Warn(l.agent, "Module type of "+j.URL+" is not specified and it doesn't parse as CommonJS.\n"+
			"Reparsing as ES module because module syntax was detected. This incurs a performance overhead.\n"+
			`To eliminate this warning, add "type": "module" to `+scope.Path()+".", "Warning", "MODULE_TYPELESS_PACKAGE_JSON")
	}
}

// translate makes a job's module from its text.
func (l *esModules) translate(j *job) {
	switch j.Format {
	case resolve.Builtin:
		j.module = l.translateBuiltin(j.URL)
	case resolve.JSON:
		j.module = l.translateJSON(j)
	case resolve.CommonJS:
		j.module = l.translateCommonJS(j)
	default:
		j.module = l.compileModule(j.Location, j.text)
	}
}

func (l *esModules) compileModule(where resolve.Location, text string) *engine.Module {
	// The engine keeps one import.meta for each path, so a query goes into the path. TypeScript goes by extension.
	name := where.URL
	if where.File != "" {
		name = where.File
		if suffix := strings.TrimPrefix(where.URL, resolve.FileURL(where.File)); suffix != "" {
			name += strings.ReplaceAll(suffix, "/", "%2F")
			if resolve.IsTypeScript(where.File) {
				name += path.Ext(where.File)
			}
		}
	}
	l.compiledAs[name] = where
	module, err := l.agent.Compiler.CompileModule(engine.Source{Path: name, Text: text})
	l.throwIfUncompiled(where.URL, err)
	return module
}

// translateBuiltin leaves each accessor unread until its export is used, as it may load a library or refuse.
func (l *esModules) translateBuiltin(address string) *engine.Module {
	if !l.builtins.Has(address) {
		panic(l.unknownBuiltin(address))
	}
	exports := l.builtins.Import(address).ToObject(l.vm)
	names := slices.DeleteFunc(exports.Keys(), func(name string) bool { return name == "default" })
	values := make([]goja.Value, len(names), len(names)+1)
	for i, name := range names {
		values[i] = l.invoke(l.vm.Get("Reflect"), "getOwnPropertyDescriptor", exports, name).ToObject(l.vm).Get("value")
	}
	names, values = append(names, "default"), append(values, exports)
	return l.agent.Compiler.SyntheticModule(names, func() func(int) goja.Value {
		return func(index int) goja.Value {
			if values[index] == nil {
				values[index] = exports.Get(names[index])
			}
			return values[index]
		}
	})
}

// translateJSON shares the value with require, unless the URL has a query.
func (l *esModules) translateJSON(j *job) *engine.Module {
	var value goja.Value
	if j.URL == resolve.FileURL(j.File) {
		value = l.cjs.requireFile(j.File, nil)
	} else {
		value = l.resolver.ParseJSON(j.URL, j.text)
	}
	return l.agent.Compiler.SyntheticModule([]string{"default"}, func() func(int) goja.Value {
		return func(int) goja.Value { return value }
	})
}

func (l *esModules) translateCommonJS(j *job) *engine.Module {
	whole := []string{"default"}
	if l.profile.ExportsWholeObject {
		whole = append(whole, wholeObject)
	}
	names := append(l.exportNamesOf(j.File, j.text, map[string]bool{}), whole...)
	slices.Sort(names)
	names = slices.Compact(names)
	return l.agent.Compiler.SyntheticModule(names, func() func(int) goja.Value {
		exports := l.cjs.requireFile(j.File, nil)
		object, _ := exports.(*goja.Object)
		var own []string
		if object != nil {
			own = object.GetOwnPropertyNames()
		}
		values := make([]goja.Value, len(names))
		for i, name := range names {
			if slices.Contains(whole, name) {
				values[i] = exports
			} else if slices.Contains(own, name) {
				l.agent.Try(func() { values[i] = object.Get(name) }) // A getter that throws exports undefined.
			}
		}
		return func(index int) goja.Value { return values[index] }
	})
}

// exportNamesOf follows re-exports to other files.
func (l *esModules) exportNamesOf(file, text string, seen map[string]bool) []string {
	seen[file] = true
	names, reexports := scanExports(text)
	for _, specifier := range reexports {
		var found string
		l.agent.Try(func() { found = l.resolver.FindRequired(specifier, file, path.Dir(file)) })
		if path.IsAbs(found) && !seen[found] && path.Ext(found) != ".json" && path.Ext(found) != ".node" {
			names = append(names, l.exportNamesOf(found, l.resolver.Read(found), seen)...)
		}
	}
	return names
}

// importMeta makes import.meta.
func (l *esModules) importMeta(compiledAs string) goja.Value {
	where, meta := l.referrer(compiledAs), l.vm.CreateObject(nil)
	if l.profile.MetaHasPaths && where.File != "" {
		l.put(meta, "dirname", path.Dir(where.File))
		l.put(meta, "filename", where.File)
	}
	if l.profile.MetaHasMain {
		l.put(meta, "main", l.vm.ToValue(l.entryJob != nil && where.URL == l.entryJob.URL))
	}
	l.put(meta, "resolve", l.agent.Function("resolve", 1, func(c goja.FunctionCall) goja.Value {
		return l.vm.ToValue(l.resolver.Guess(c.Argument(0).String(), where))
	}))
	l.put(meta, "url", where.URL)
	return meta
}

// referrer is the location of the code that the engine knows by that path.
func (l *esModules) referrer(compiledAs string) resolve.Location {
	if where, ok := l.compiledAs[compiledAs]; ok {
		return where
	}
	if !path.IsAbs(compiledAs) {
		compiledAs = l.entryPath
	}
	return resolve.Location{URL: resolve.FileURL(compiledAs), File: compiledAs, Format: resolve.CommonJS}
}

// requireESModule runs an ES module's graph within the call of require, and returns what require gives.
func (l *esModules) requireESModule(source engine.Source, parent *commonJSModule) goja.Value {
	if !l.profile.RequiresModules {
		panic(jserror.Coded(l.agent, "Error", "ERR_REQUIRE_ESM", fmt.Sprintf("require() of ES Module %[1]s not supported.\n"+
			"Instead change the require of %[1]s to a dynamic import() which is available in all CommonJS modules.", source.Path)))
	}
	where := resolve.Location{URL: resolve.FileURL(source.Path), File: source.Path, Format: resolve.ESModule}
	j := l.jobs[jobKey{url: where.URL}]
	switch _, running := j.progress(); {
	case j == nil:
		j = &job{Location: where, required: true, module: l.compileModule(where, source.Text)}
		l.linkAtOnce(jobKey{url: where.URL}, j)
	case !j.required && !j.isLinked:
		l.refuseRace(j)
	case running:
		panic(l.cjs.requireCycle(source.Path, parent))
	}
	j.link()
	if j.module.IsAsync() {
		from := l.entryPath
		if parent != nil {
			from = parent.file
		}
		panic(jserror.Coded(l.agent, "Error", "ERR_REQUIRE_ASYNC_MODULE", "require() cannot be used on an ESM graph with top-level await. "+
			"Use import() instead. To see where the top-level await comes from, use --experimental-print-required-tla."+
			fmt.Sprintf(l.profile.AsyncGraphText, source.Path, from)))
	}
	if thrown := l.agent.Try(j.module.EvaluateNow); thrown != nil {
		l.explainCommonJSName(thrown, j)
		panic(thrown)
	}
	return l.requiredExports(j.module.Namespace())
}

// requiredExports marks a namespace that has a default export, as transpilers do.
func (l *esModules) requiredExports(namespace *goja.Object) goja.Value {
	names := namespace.GetOwnPropertyNames()
	switch {
	case slices.Contains(names, wholeObject):
		return namespace.Get(wholeObject)
	case !slices.Contains(names, "default"), slices.Contains(names, "__esModule"):
		return namespace
	}
	facade := l.agent.Compiler.SyntheticModule(append(names, "__esModule"), func() func(int) goja.Value {
		return func(index int) goja.Value {
			if index == len(names) {
				return l.vm.ToValue(true)
			}
			return namespace.Get(names[index])
		}
	})
	facade.Link()
	facade.EvaluateNow()
	return facade.Namespace()
}

// checkRequiredDependency throws if a module that require loads imports one that is running.
func (l *esModules) checkRequiredDependency(specifier string, dependency, importer *job) {
	cycle := func(kind string) *goja.Object {
		return jserror.Coded(l.agent, "Error", "ERR_REQUIRE_CYCLE_MODULE", fmt.Sprintf("Cannot import %s %s in a cycle. (from %s)", kind, specifier, importer.File))
	}
	if cached, ok := l.cjs.cache.Get(dependency.File).(*goja.Object); ok && dependency.Format == resolve.CommonJS {
		if m := l.cjs.modules[cached]; m != nil && m.running {
			panic(cycle("CommonJS Module"))
		}
	}
	switch _, running := dependency.progress(); {
	case !dependency.required && !dependency.isLinked && l.profile.Pipeline != profile.LinkedAtOnce:
		l.refuseRace(dependency)
	case running:
		panic(cycle("Module"))
	}
}

func (l *esModules) refuseRace(j *job) {
	l.agent.Refuse("a require() that needs " + path.Base(j.URL) + " while import() has not finished loading it")
}
