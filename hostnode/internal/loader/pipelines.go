package loader

import "path"

// Before Node 24, a graph is loaded by asynchronous functions, whose awaits the futures here stand for.

// requestsPerRead is what fs.promises.readFile asks of the pool: open, fstat, read and close.
const requestsPerRead = 4

// findJob resolves a specifier, and a microtask later stores its job, new or cached, in found.
func (c *chain) findJob(specifier, attribute string, parent location, found **job) *future {
	return c.async(func(result *future) {
		where := c.resolveImport(specifier, parent)
		c.await(result, fulfilled(), func() {
			key := jobKey{where.url, attribute}
			if c.jobs[key] == nil {
				j := &job{location: where}
				j.made = c.make(j, attribute)
				c.jobs[key], j.found = j, c.findDependencies(j)
			}
			*found = c.jobs[key]
			result.fulfil()
		})
	})
}

// make starts to make a job's module.
func (c *chain) make(j *job, attribute string) *future {
	if !c.profile.pipeline.usesPool() {
		c.loadAtOnce(j, attribute)
		return fulfilled()
	}
	return c.async(func(result *future) {
		if c.profile.pipeline == pooledAndTranslated {
			c.await(result, c.awaiting(c.checkThenRead(j, attribute)), func() { c.translateLater(result, j) })
			return
		}
		c.await(result, c.returning(c.readThenCheck(j, attribute)), func() {
			c.translate(j)
			result.fulfil()
		})
	})
}

// checkThenRead is the loading of Node 18.
func (c *chain) checkThenRead(j *job, attribute string) *future {
	return c.async(func(result *future) {
		c.checkScheme(j.location)
		load := func() {
			if j.isData() && j.format == unknownFormat {
				c.readText(result, j, func() { c.checkFormat(j.location, attribute) })
				return
			}
			c.checkFormat(j.location, attribute)
			c.readText(result, j, result.fulfil)
		}
		// The resolver leaves the format of these for the loader to await.
		if j.isData() || j.spelledAsURL {
			c.await(result, fulfilled(), load)
		} else {
			load()
		}
	})
}

// readThenCheck is the loading of Node 20.
func (c *chain) readThenCheck(j *job, attribute string) *future {
	return c.async(func(result *future) {
		c.checkScheme(j.location)
		check := func() {
			c.checkFormat(j.location, attribute)
			result.fulfil()
		}
		if j.isData() {
			c.readText(result, j, func() { c.await(result, fulfilled(), check) })
		} else {
			c.readText(result, j, check)
		}
	})
}

// readText reads a job's text and then runs rest. CommonJS is left for require to read.
func (c *chain) readText(result *future, j *job, rest func()) {
	finish := func() {
		c.readSource(j)
		rest()
	}
	switch {
	case j.format == builtinModule, j.format == commonJS:
		finish()
	case j.isData():
		c.await(result, fulfilled(), finish)
	default:
		c.await(result, c.background("reads "+path.Base(j.file), requestsPerRead), finish)
	}
}

func (c *chain) background(what string, requests int) *future {
	if c.unseen != nil {
		return fulfilled()
	}
	done := &future{}
	c.host.Submit("import() "+what, requests, done.fulfil)
	return done
}

// translateLater resolves result with the work of an asynchronous translator; only JSON's is a plain function.
func (c *chain) translateLater(result *future, j *job) {
	if j.format == jsonModule {
		c.translate(j)
		result.fulfil()
		return
	}
	c.adopt(result, c.async(func(translated *future) {
		translate := func() {
			c.translate(j)
			translated.fulfil()
		}
		if j.format != commonJS || c.lexerReady {
			translate()
			return
		}
		c.await(translated, c.background("loads Node's CommonJS lexer", 1), func() {
			c.lexerReady = true
			translate()
		})
	}))
}

// findDependencies settles once the module of each dependency is made.
func (c *chain) findDependencies(j *job) *future {
	return c.async(func(result *future) {
		c.await(result, j.made, func() {
			requests := j.module.Requests()
			dependencies := make([]*job, len(requests))
			made := make([]*future, len(requests))
			for i, request := range requests {
				made[i] = &future{}
				found := c.findJob(request.Specifier, request.Type, j.location, &dependencies[i])
				c.await(made[i], found, func() { c.adopt(made[i], dependencies[i].made) })
			}
			c.await(result, c.all(len(made), func(i int) *future { return made[i] }), func() {
				j.dependencies = dependencies
				j.provide()
				if c.profile.pipeline == pooledAndTranslated {
					c.adopt(result, c.all(len(made), func(int) *future { return fulfilled() }))
				} else {
					result.fulfil()
				}
			})
		})
	})
}

// reload reads a job's text again, with no word from the resolver about its format.
func (c *chain) reload(j *job) *future {
	again := &job{location: j.location}
	if c.profile.pipeline == pooledAndTranslated {
		return c.awaiting(c.async(func(result *future) {
			c.await(result, fulfilled(), func() { c.readText(result, again, result.fulfil) })
		}))
	}
	if again.format == commonJS {
		again.format = undecided
	}
	return c.returning(c.readThenCheck(again, ""))
}
