package loader

import (
	"fmt"
	"path"
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
)

// requireESModule runs an ES module's graph within the call of require, and returns what require gives.
func (l *Loader) requireESModule(source engine.Source, parent *commonJSModule) goja.Value {
	if !l.profile.requiresModules {
		panic(l.coded("Error", "ERR_REQUIRE_ESM", fmt.Sprintf("require() of ES Module %[1]s not supported.\n"+
			"Instead change the require of %[1]s to a dynamic import() which is available in all CommonJS modules.", source.Path)))
	}
	where := location{url: fileURL(source.Path), file: source.Path, format: esModule}
	j := l.jobs[jobKey{url: where.url}]
	switch {
	case j == nil:
		j = &job{location: where, required: true, module: l.compileModule(where, source.Text)}
		l.linkAtOnce(jobKey{url: where.url}, j)
	case !j.required && !j.isLinked:
		l.refuseRace(j)
	case j.isRunning():
		panic(l.requireCycle(source.Path, parent))
	}
	l.link(j)
	if j.module.IsAsync() {
		from := l.entry.Path
		if parent != nil {
			from = parent.file
		}
		panic(l.coded("Error", "ERR_REQUIRE_ASYNC_MODULE", "require() cannot be used on an ESM graph with top-level await. "+
			"Use import() instead. To see where the top-level await comes from, use --experimental-print-required-tla."+
			fmt.Sprintf(l.profile.asyncGraphText, source.Path, from)))
	}
	if thrown := l.agent.Try(j.module.EvaluateNow); thrown != nil {
		l.explainCommonJSName(thrown, j)
		panic(thrown)
	}
	return l.requiredExports(j.module.Namespace())
}

// requiredExports marks a namespace that has a default export, as transpilers do.
func (l *Loader) requiredExports(namespace *goja.Object) goja.Value {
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
func (l *Loader) checkRequiredDependency(specifier string, dependency, importer *job) {
	cycle := func(kind string) *goja.Object {
		return l.coded("Error", "ERR_REQUIRE_CYCLE_MODULE", fmt.Sprintf("Cannot import %s %s in a cycle. (from %s)", kind, specifier, importer.file))
	}
	if cached, ok := l.requireCache().Get(dependency.file).(*goja.Object); ok && dependency.format == commonJS {
		if m := l.modules[cached]; m != nil && m.running {
			panic(cycle("CommonJS Module"))
		}
	}
	switch {
	case !dependency.required && !dependency.isLinked && l.profile.pipeline != linkedAtOnce:
		l.refuseRace(dependency)
	case dependency.isRunning():
		panic(cycle("Module"))
	}
}

func (l *Loader) refuseRace(j *job) {
	l.agent.Refuse("a require() that needs " + path.Base(j.url) + " while import() has not finished loading it")
}

func (l *Loader) requireCycle(file string, parent *commonJSModule) *goja.Object {
	message := "Cannot require() ES Module " + file + " in a cycle."
	if parent != nil {
		message += " (from " + parent.file + ")"
	}
	return l.coded("Error", "ERR_REQUIRE_CYCLE_MODULE", message+" A cycle involving require(esm) is not allowed to maintain invariants "+
		"mandated by the ECMAScript specification. Try making at least part of the dependency in the graph lazily loaded.")
}
