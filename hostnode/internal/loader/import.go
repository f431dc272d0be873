package loader

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/packages"
	"evloop/hostnode/internal/jserror"
	"evloop/hostnode/internal/profile"
	"evloop/hostnode/internal/resolve"
)

// dynamicImport is import().
func (l *esModules) dynamicImport(referrer string, specifierValue, options goja.Value) goja.Value {
	promise, fulfil, reject := l.agent.Values.NewPromise()
	var specifier, attribute string
	thrown := l.agent.Try(func() {
		if l.profile.Pipeline == profile.NoModules {
			panic(l.agent.NewError("Error", "Not supported"))
		}
		specifier, attribute = specifierValue.ToString().String(), l.typeAttribute(options)
	})
	if thrown != nil {
		reject(thrown)
		return promise
	}
	parent := l.referrer(referrer)
	c := &chain{esm: l, origin: l.agent.Here(), label: "import() loads " + shortName(specifier)}
	outcome := c.returning(c.importModule(specifier, attribute, parent))
	if l.profile.WrapsCommonJSImports && parent.Format == resolve.CommonJS {
		outcome = c.requiringNamespace(outcome)
	}
	outcome = c.returning(outcome)
	if l.profile.TracesImports {
		outcome = c.returning(outcome)
	}
	outcome.onSettled(func() {
		if outcome.failure != nil {
			reject(outcome.failure)
		} else {
			fulfil(outcome.value)
		}
	})
	return promise
}

// requiringNamespace awaits an import, and rejects whatever else an exported then has made of it.
func (c *chain) requiringNamespace(imported *future) *future {
	return c.async(func(result *future) {
		c.await(result, imported, func() {
			for _, j := range c.esm.jobs {
				if j.isLinked && j.module.Namespace() == imported.value {
					result.settleLike(imported)
					return
				}
			}
			panic(jserror.Coded(c.esm.agent, "Error", "ERR_VM_MODULE_NOT_MODULE", "Provided module is not an instance of Module"))
		})
	})
}

func shortName(specifier string) string {
	switch {
	case strings.HasPrefix(specifier, "data:"):
		return "a data: URL"
	case strings.HasPrefix(specifier, "file:"), packages.IsPath(specifier):
		return path.Base(specifier)
	}
	return specifier
}

// typeAttribute reads the second argument of import().
func (l *esModules) typeAttribute(options goja.Value) (attribute string) {
	if isMissing(options) {
		return ""
	}
	object, ok := options.(*goja.Object)
	if !ok {
		panic(l.agent.NewError("TypeError", "The second argument of import() must be an object"))
	}
	value := object.Get("with")
	if isMissing(value) && l.profile.AcceptsAssertKey {
		value = object.Get("assert")
	}
	if isMissing(value) {
		return ""
	}
	attributes, ok := value.(*goja.Object)
	if !ok {
		l.agent.Refuse("import attributes that are not an object")
	}
	for _, key := range attributes.Keys() {
		if value = attributes.Get(key); key != "type" || !goja.IsString(value) {
			l.agent.Refuse("the import attribute " + key + ": " + value.String())
		}
		attribute = value.String()
	}
	return attribute
}

// importModule settles with a module's namespace once its graph has run.
func (c *chain) importModule(specifier, attribute string, parent resolve.Location) *future {
	return c.async(func(result *future) {
		var j *job
		found := fulfilled()
		if c.esm.profile.Pipeline == profile.LinkedAtOnce {
			j = c.esm.jobAtOnce(c.esm.resolver.FindImported(specifier, parent), attribute, false)
		} else {
			found = c.findJob(specifier, attribute, parent, &j)
		}
		c.await(result, found, func() {
			c.await(result, c.run(j), func() { c.resolve(result, j.module.Namespace()) })
		})
	})
}

// run links and evaluates a job's graph.
func (c *chain) run(j *job) *future {
	return c.async(func(result *future) {
		if j.required {
			c.runRequired(result, j)
			return
		}
		ready := c.instantiate(j)
		ready.onSettled(func() {
			label := c.label
			if started, _ := j.progress(); !started && ready.failure == nil && j.Format != resolve.Builtin {
				label = "import() runs " + shortName(j.URL)
			}
			c.microtask(label, func() {
				if ready.failure != nil {
					result.settle(ready.failure)
				} else {
					c.evaluate(result, j)
				}
			})
		})
	})
}

// runRequired is run for a job that require made, which has nothing left to wait for.
func (c *chain) runRequired(result *future, j *job) {
	j.link()
	if started, _ := j.progress(); !started || j.module.IsAsync() {
		c.evaluate(result, j)
		return
	}
	j.module.EvaluateNow() // It throws again if it threw before.
	result.fulfil()
}

func (c *chain) evaluate(result *future, j *job) {
	c.label = "import() settles"
	c.esm.agent.Values.WhenSettled(j.module.Evaluate(), c.label, func(outcome goja.Value, rejected bool) {
		if !rejected {
			result.fulfil()
			return
		}
		c.esm.explainCommonJSName(outcome, j)
		result.settle(outcome)
	})
}

// instantiate links a job's graph once all of it is there.
func (c *chain) instantiate(j *job) *future {
	if j.instantiated != nil {
		return j.instantiated
	}
	j.instantiated = c.async(func(result *future) {
		c.await(result, c.walk(j, map[*job]bool{}), func() {
			if thrown := c.esm.agent.Try(j.link); thrown != nil {
				c.failToLink(result, j, thrown)
				return
			}
			for _, member := range j.graph() {
				member.instantiated = fulfilled()
			}
			result.fulfil()
		})
	})
	return j.instantiated
}

// walk settles once it has been through a job's whole graph, at a few microtasks for each level.
func (c *chain) walk(j *job, seen map[*job]bool) *future {
	if seen[j] {
		return fulfilled()
	}
	seen[j] = true
	return c.async(func(result *future) {
		descend := func() {
			c.adopt(result, c.all(len(j.dependencies), func(i int) *future { return c.walk(j.dependencies[i], seen) }))
		}
		if c.esm.profile.Pipeline == profile.LinkedAtOnce {
			descend()
		} else {
			c.await(result, cmp.Or(j.found, fulfilled()), descend)
		}
	})
}

// failToLink rejects result. To word a missing export, releases before 24 resolve and load its module again.
func (c *chain) failToLink(result *future, j *job, thrown goja.Value) {
	lacking := explainMissingExport(thrown, j)
	if lacking == nil || c.esm.profile.Pipeline == profile.LinkedAtOnce {
		result.settle(thrown)
		return
	}
	c.await(result, fulfilled(), func() {
		reloaded := fulfilled()
		if c.esm.profile.Pipeline.UsesPool() {
			reloaded = c.reload(lacking)
		}
		c.when(reloaded, func() { result.settle(thrown) })
	})
}

// compileEntry is for a thread's first file.
func (l *esModules) compileEntry(entry engine.Source) (start func(), err error) {
	module, err := l.agent.Compiler.CompileModule(entry)
	if err != nil {
		return nil, err
	}
	l.entryJob = &job{Location: resolve.Location{URL: resolve.FileURL(entry.Path), File: entry.Path, Format: resolve.ESModule}, module: module}
	l.compiledAs[entry.Path], l.resolver.EntryIsModule = l.entryJob.Location, true
	if !l.profile.Pipeline.UsesPool() {
		return func() { l.runEntry(entry) }, nil
	}
	return func() {
		l.pool.Submit("Node reads "+path.Base(entry.Path), requestsPerRead, 0, func() { l.runEntry(entry) })
	}, nil
}

// runEntry runs the graph as Node does from within a microtask: the microtasks that it queues come before any tick.
func (l *esModules) runEntry(entry engine.Source) {
	a, name := l.agent, path.Base(entry.Path)
	a.Footprint.TouchAll()
	c := &chain{esm: l, origin: engine.StartOf(entry).In(a.Contexts.TopLevel()), label: "Node passes on the entry's error"}
	thrown := a.Step(a.Queue("script", name, c.origin, 0), func() {
		l.loadEntry()
		c.evaluateEntry()
	})
	if thrown != nil {
		l.entryEnded = true
		l.ticks.Failures.Uncaught(thrown, true)
	}
	l.ticks.RunMicrotasks()
}

// loadEntry loads and links the entry's graph, in the release's own order, since that picks among errors.
func (l *esModules) loadEntry() {
	j, key := l.entryJob, jobKey{url: l.entryJob.URL}
	var unseen []func()
	c := &chain{esm: l, unseen: &unseen}
	if l.profile.Pipeline == profile.LinkedAtOnce {
		l.linkAtOnce(key, j)
	} else {
		l.jobs[key], j.made = j, fulfilled()
		j.found = c.findDependencies(j)
	}
	ready := c.instantiate(j)
	for ; len(unseen) > 0; unseen = unseen[1:] {
		unseen[0]()
	}
	if ready.failure != nil {
		panic(ready.failure)
	}
}

// evaluateEntry spends the loader's microtasks only on a failure, as nothing else depends on them.
func (c *chain) evaluateEntry() {
	j := c.esm.entryJob
	if j.module.IsAsync() {
		c.esm.agent.Values.WhenSettled(j.module.Evaluate(), "Node sees the entry end", func(outcome goja.Value, rejected bool) {
			c.esm.agent.Footprint.Write(&c.esm.entryEnd)
			if c.esm.entryEnded = true; rejected {
				c.failEntry(outcome)
			}
		})
		return
	}
	c.esm.entryEnded = true
	if thrown := c.esm.agent.Try(j.module.EvaluateNow); thrown != nil {
		c.microtask(c.label, func() { c.failEntry(thrown) })
	}
}

// failEntry takes the entry's error through the functions that await it.
func (c *chain) failEntry(thrown goja.Value) {
	c.esm.explainCommonJSName(thrown, c.esm.entryJob)
	imported := c.awaiting(fulfilled())
	if c.esm.profile.TracesImports {
		imported = c.awaiting(imported)
	}
	c.when(imported, func() { c.esm.ticks.Failures.Uncaught(thrown, true) })
}

// commonJSNames holds the advice for each name that only CommonJS has.
var commonJSNames = map[string]string{
	"require":    "replace require() with import",
	"module":     "use export instead of module.exports/exports",
	"exports":    "use export instead of module.exports/exports",
	"__filename": "use import.meta.filename instead",
	"__dirname":  "use import.meta.dirname instead",
}

// explainCommonJSName adds Node's advice to the error of an ES module that used require or its like.
func (l *esModules) explainCommonJSName(thrown goja.Value, j *job) {
	message := jserror.MessageOf(thrown, "ReferenceError")
	name, ok := strings.CutSuffix(message, " is not defined")
	advice := commonJSNames[name]
	if !ok || advice == "" {
		return
	}
	if l.profile.ReportsAmbiguity && j.module.HasTopLevelAwait() {
		blamed := "'" + name + "'"
		if !l.profile.NamesAmbiguousName {
			blamed, advice = "require()", commonJSNames["require"]
		}
		jserror.Reword(thrown, "Cannot determine intended module format because both "+blamed+" and top-level await are present. "+
			"If the code is intended to be CommonJS, wrap await in an async function. "+
			"If the code is intended to be an ES module, "+advice+".")
		l.put(thrown.(*goja.Object), "code", "ERR_AMBIGUOUS_MODULE_SYNTAX")
		return
	}
	message += " in ES module scope"
	if name == "require" {
		message += ", you can use import instead"
	}
	if path.Ext(j.File) == ".js" {
		if scope, _ := l.resolver.ScopeOf(j.File); scope != nil && scope.Format == resolve.ESModule {
			message += "\nThis file is being treated as an ES module because it has a '.js' file extension and '" + scope.Path() +
				`' contains "type": "module". To treat it as a CommonJS script, rename it to use the '.cjs' file extension.`
		}
	}
	jserror.Reword(thrown, message)
}

// explainMissingExport rewords an error of linking that CommonJS caused, and returns the job that lacks the export.
func explainMissingExport(thrown goja.Value, root *job) *job {
	rest, _ := strings.CutPrefix(jserror.MessageOf(thrown, "SyntaxError"), "The requested module '")
	specifier, name, ok := strings.Cut(strings.TrimSuffix(rest, "'"), "' does not provide an export named '")
	if !ok {
		return nil
	}
	for _, member := range root.graph() {
		index := slices.IndexFunc(member.module.Requests(), func(request engine.Request) bool { return request.Specifier == specifier })
		if index < 0 {
			continue
		}
		if member.dependencies[index].Format == resolve.CommonJS {
			jserror.Reword(thrown, fmt.Sprintf("Named export '%[1]s' not found. The requested module '%[2]s' is a CommonJS module, "+
				"which may not support all module.exports as named exports.\nCommonJS modules can always be imported via the "+
				"default export, for example using:\n\nimport pkg from '%[2]s';\nconst { %[1]s } = pkg;\n", name, specifier))
		}
		return member.dependencies[index]
	}
	return nil
}
