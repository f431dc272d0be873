package loader

import (
	"path"

	"github.com/dop251/goja"

	"evloop/engine"
)

// ESModule compiles the entry. The caller starts it outside any step, and then turns the loop.
func (l *Loader) ESModule(entry engine.Source) (start func(), err error) {
	module, err := l.agent.Compiler.CompileModule(entry)
	if err != nil {
		return nil, err
	}
	l.entryJob = &job{location: location{url: fileURL(entry.Path), file: entry.Path, format: esModule}, module: module}
	l.compiledAs[entry.Path] = l.entryJob.location
	if !l.profile.pipeline.usesPool() {
		return func() { l.runEntry(entry) }, nil
	}
	return func() {
		l.host.Submit("Node reads "+path.Base(entry.Path), requestsPerRead, func() { l.runEntry(entry) })
	}, nil
}

// EntryUnsettled reports whether the entry still waits at a top-level await.
func (l *Loader) EntryUnsettled() bool { return l.entryJob != nil && !l.entryEnded }

// runEntry runs the graph as Node does from within a microtask: the microtasks that it queues come before any tick.
func (l *Loader) runEntry(entry engine.Source) {
	a, name := l.agent, path.Base(entry.Path)
	c := &chain{Loader: l, origin: engine.StartOf(entry).In(a.Contexts.TopLevel()), label: "Node passes on the entry's error"}
	thrown := a.Step(a.Queue("script", name, c.origin, 0), func() {
		l.loadEntry()
		c.evaluateEntry()
	})
	if thrown != nil {
		l.entryEnded = true
		l.host.Uncaught(thrown, true)
	}
	a.RunMicrotasks(func(thrown goja.Value) { l.host.Uncaught(thrown, false) })
}

// loadEntry loads and links the entry's graph, in the release's own order, since that picks among errors.
func (l *Loader) loadEntry() {
	j, key := l.entryJob, jobKey{url: l.entryJob.url}
	var unseen []func()
	c := &chain{Loader: l, unseen: &unseen}
	if l.profile.pipeline == linkedAtOnce {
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
	j := c.entryJob
	if j.module.IsAsync() {
		c.agent.Values.WhenSettled(j.module.Evaluate(), "Node sees the entry end", func(outcome goja.Value, rejected bool) {
			if c.entryEnded = true; rejected {
				c.failEntry(outcome)
			}
		})
		return
	}
	c.entryEnded = true
	if thrown := c.agent.Try(j.module.EvaluateNow); thrown != nil {
		c.microtask(c.label, func() { c.failEntry(thrown) })
	}
}

// failEntry takes the entry's error through the functions that await it.
func (c *chain) failEntry(thrown goja.Value) {
	c.explainCommonJSName(thrown, c.entryJob)
	imported := c.awaiting(fulfilled())
	if c.profile.tracesImports {
		imported = c.awaiting(imported)
	}
	c.when(imported, func() { c.host.Uncaught(thrown, true) })
}
