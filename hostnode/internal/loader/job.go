package loader

import (
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/dop251/goja"

	"evloop/engine"
)

type moduleState struct {
	jobs map[jobKey]*job
	// compiledAs finds an ES module by the path under which the engine knows it.
	compiledAs map[string]location
	entryJob   *job
	entryEnded bool
	// lexerReady is set once a release that loads its CommonJS lexer in the background has done so.
	lexerReady bool
}

type jobKey struct{ url, attribute string }

// job is a module on its way through the loader.
type job struct {
	location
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
	if j.module == nil {
		return false, false
	}
	return j.module.Progress()
}

func (j *job) isRunning() bool {
	_, running := j.progress()
	return running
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

// loadAtOnce reads a job's file and makes its module.
func (l *Loader) loadAtOnce(j *job, attribute string) {
	l.checkScheme(j.location)
	l.checkFormat(j.location, attribute)
	l.readSource(j)
	l.translate(j)
}

// jobAtOnce returns the job of a location, with its whole graph loaded.
func (l *Loader) jobAtOnce(where location, attribute string, required bool) *job {
	key := jobKey{where.url, attribute}
	if j := l.jobs[key]; j != nil {
		return j
	}
	j := &job{location: where, required: required}
	l.loadAtOnce(j, attribute)
	l.linkAtOnce(key, j)
	return j
}

// linkAtOnce caches a job and loads its dependencies. If one fails, every job that needs this one is forgotten.
func (l *Loader) linkAtOnce(key jobKey, j *job) {
	l.jobs[key], j.made = j, fulfilled()
	thrown := l.agent.Try(func() {
		for _, request := range j.module.Requests() {
			dependency := l.jobAtOnce(l.resolveImport(request.Specifier, j.location), request.Type, j.required)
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

// link binds a graph's imports.
func (l *Loader) link(j *job) {
	j.module.Link()
	for _, member := range j.graph() {
		member.isLinked = true
	}
}

var missingExport = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^The requested module '(.*)' does not provide an export named '(.*)'$`)
})

// explainMissingExport rewords an error of linking that CommonJS caused, and returns the job that lacks the export.
func explainMissingExport(thrown goja.Value, root *job) *job {
	parts := missingExport().FindStringSubmatch(messageOf(thrown, "SyntaxError"))
	if parts == nil {
		return nil
	}
	specifier, name := parts[1], parts[2]
	for _, member := range root.graph() {
		index := slices.IndexFunc(member.module.Requests(), func(request engine.Request) bool { return request.Specifier == specifier })
		if index < 0 {
			continue
		}
		if member.dependencies[index].format == commonJS {
			reword(thrown, fmt.Sprintf("Named export '%[1]s' not found. The requested module '%[2]s' is a CommonJS module, "+
				"which may not support all module.exports as named exports.\nCommonJS modules can always be imported via the "+
				"default export, for example using:\n\nimport pkg from '%[2]s';\nconst { %[1]s } = pkg;\n", name, specifier))
		}
		return member.dependencies[index]
	}
	return nil
}
