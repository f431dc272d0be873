package loader

import (
	"path"
	"strings"

	"github.com/dop251/goja"
)

// dynamicImport is import().
func (l *Loader) dynamicImport(referrer string, specifierValue, options goja.Value) goja.Value {
	promise, resolve, reject := l.agent.Values.NewPromise()
	var specifier, attribute string
	thrown := l.agent.Try(func() {
		if l.profile.pipeline == noModules {
			panic(l.agent.NewError("Error", "Not supported"))
		}
		specifier, attribute = specifierValue.ToString().String(), l.typeAttribute(options)
	})
	if thrown != nil {
		reject(thrown)
		return promise
	}
	parent := l.referrer(referrer)
	c := &chain{Loader: l, origin: l.agent.Here(), label: "import() loads " + shortName(specifier)}
	outcome := c.returning(c.importModule(specifier, attribute, parent))
	if l.profile.wrapsCommonJSImports && parent.format == commonJS {
		outcome = c.requiringNamespace(outcome)
	}
	outcome = c.returning(outcome)
	if l.profile.tracesImports {
		outcome = c.returning(outcome)
	}
	outcome.onSettled(func() {
		if outcome.failure != nil {
			reject(outcome.failure)
		} else {
			resolve(outcome.value)
		}
	})
	return promise
}

// requiringNamespace awaits an import, and rejects whatever else an exported then has made of it.
func (c *chain) requiringNamespace(imported *future) *future {
	return c.async(func(result *future) {
		c.await(result, imported, func() {
			for _, j := range c.jobs {
				if j.isLinked && j.module.Namespace() == imported.value {
					result.settleLike(imported)
					return
				}
			}
			panic(c.coded("Error", "ERR_VM_MODULE_NOT_MODULE", "Provided module is not an instance of Module"))
		})
	})
}

func shortName(specifier string) string {
	switch {
	case strings.HasPrefix(specifier, "data:"):
		return "a data: URL"
	case strings.HasPrefix(specifier, "file:"), isPath(specifier):
		return path.Base(specifier)
	}
	return specifier
}

// typeAttribute reads the second argument of import().
func (l *Loader) typeAttribute(options goja.Value) (attribute string) {
	if isMissing(options) {
		return ""
	}
	object, ok := options.(*goja.Object)
	if !ok {
		panic(l.agent.NewError("TypeError", "The second argument of import() must be an object"))
	}
	value := object.Get("with")
	if isMissing(value) && l.profile.acceptsAssertKey {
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
func (c *chain) importModule(specifier, attribute string, parent location) *future {
	return c.async(func(result *future) {
		var j *job
		found := fulfilled()
		if c.profile.pipeline == linkedAtOnce {
			j = c.jobAtOnce(c.resolveImport(specifier, parent), attribute, false)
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
			if started, _ := j.progress(); !started && ready.failure == nil && j.format != builtinModule {
				label = "import() runs " + shortName(j.url)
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
	c.link(j)
	if started, _ := j.progress(); !started || j.module.IsAsync() {
		c.evaluate(result, j)
		return
	}
	j.module.EvaluateNow() // It throws again if it threw before.
	result.fulfil()
}

func (c *chain) evaluate(result *future, j *job) {
	c.label = "import() settles"
	c.agent.Values.WhenSettled(j.module.Evaluate(), c.label, func(outcome goja.Value, rejected bool) {
		if !rejected {
			result.fulfil()
			return
		}
		c.explainCommonJSName(outcome, j)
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
			if thrown := c.agent.Try(func() { c.link(j) }); thrown != nil {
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
		switch {
		case c.profile.pipeline == linkedAtOnce:
			descend()
		case j.found == nil:
			c.await(result, fulfilled(), descend)
		default:
			c.await(result, j.found, descend)
		}
	})
}

// failToLink rejects result. To word a missing export, releases before 24 resolve and load its module again.
func (c *chain) failToLink(result *future, j *job, thrown goja.Value) {
	lacking := explainMissingExport(thrown, j)
	if lacking == nil || c.profile.pipeline == linkedAtOnce {
		result.settle(thrown)
		return
	}
	c.await(result, fulfilled(), func() {
		reloaded := fulfilled()
		if c.profile.pipeline.usesPool() {
			reloaded = c.reload(lacking)
		}
		c.when(reloaded, func() { result.settle(thrown) })
	})
}
