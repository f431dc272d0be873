package hostbrowser

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
)

// runWorker is https://html.spec.whatwg.org/multipage/workers.html#run-a-worker
func (l *loop) runWorker(launched engine.Instant) {
	w := l.worker
	l.page.source, l.page.loaded = w.parent.page.source, true
	l.Hooks.Import, l.Hooks.ImportMeta = l.importDynamically, l.importMeta
	l.noteAddress(w.script)
	l.callLibrary("workers/clock", "startAt", l.value(launched.Elapsed().Seconds()*1000))
	if w.parent.worker != nil {
		l.awaitPage()
	}
	l.Spend(workerStartCost)
	l.BeginTask(w.first)
	if run := l.prepareWorkerScript(); run == nil {
		l.tellParent("failure", goja.Undefined())
		l.endTurn()
	} else {
		l.perform(&task{source: scriptSource, trace: w.first, body: run})
		l.checkpoint()
		l.endTurn()
		l.openToMessages()
		l.run()
	}
	l.clearUp(w)
	l.spareForce(w)
}

// prepareWorkerScript returns nil if the script has failed to load.
func (l *loop) prepareWorkerScript() func() {
	w, quirks := l.worker, l.profile.workers
	if !w.script.isFound {
		return nil
	}
	if w.isModule {
		return l.prepareWorkerModule()
	}
	if quirks.checksScriptType && w.script.address.Opaque == "" && !l.isJavaScript(w.script) {
		return nil
	}
	run, err := l.CompileScript(w.script.Source)
	if err == nil {
		return func() { l.step(run) }
	}
	thrown := l.syntaxErrorValue(err)
	fault, ok := errors.AsType[*engine.SyntaxError](err)
	if !ok || !quirks.reportsSyntaxError {
		return nil
	}
	place := l.Runtime().NewArray(w.script.Path, fault.Place.Line, fault.Column+1)
	return func() { l.callLibrary("internal/error-reports", "reportException", thrown, place) }
}

func (l *loop) prepareWorkerModule() func() {
	file := l.worker.script
	file.isFound, file.arrives = l.isJavaScript(file), l.Now()
	m := l.compileModule(file, "")
	l.page.modules.byAddress = map[moduleKey]*moduleFile{{address: file.address.String()}: m}
	l.Sleep(l.fetchDescendants(m, l.Now()))
	if m.missing() != nil {
		return nil
	}
	if thrown := l.Try(m.link); thrown != nil {
		l.Note(fmt.Sprintf("%s did not start, because its modules could not be linked: %s.", l.worker.name, thrown))
		return nil
	}
	return func() { l.runModuleScript(m) }
}

func (l *loop) openToMessages() {
	w := l.worker
	if w.isOpen = true; l.profile.workers.holdsEarlyMessages {
		w.opensAt = l.After(l.Now(), earlyMessageCost)
	}
	for _, t := range w.early {
		l.receive(t, parentLane, l.Later(t.ready, w.opensAt))
	}
	w.early = nil
}

// importScript is one turn of https://html.spec.whatwg.org/multipage/workers.html#import-scripts-into-worker-global-scope
// It returns a function that runs the script, the message of its syntax error, or undefined if it has failed to load.
func (l *loop) importScript(reference string) goja.Value {
	file := l.requestScript(l.resolve(reference, l.pageAddress()), l.Now())
	l.Sleep(file.arrives)
	needsType := file.address.Opaque == "" || l.profile.workers.checksBlobType
	if !file.isFound || needsType && !l.isJavaScript(file) {
		return goja.Undefined()
	}
	run, err := l.CompileScript(file.Source)
	if err != nil {
		return l.syntaxErrorValue(err).Get("message")
	}
	return l.value(run)
}

// isJavaScript goes by the extension, as a server does.
func (l *loop) isJavaScript(file pageFile) bool {
	extension := path.Ext(file.Path)
	return file.isFound && (l.isEntry(file.address) || extension == ".js" || extension == ".mjs")
}

// readUnnamedScript reads a blob: or data: URL. Its path is made up, with the extension of its type.
func (l *loop) readUnnamedScript(address *url.URL, at engine.Instant) pageFile {
	file, key := pageFile{address: address, arrives: l.After(at, networkCosts["memory"])}, address.String()
	known := &l.family.unnamedScripts
	if !slices.Contains(*known, key) {
		*known = append(*known, key)
	}
	file.Path = path.Join(path.Dir(l.config.Entry.Path), fmt.Sprintf("%s-%d", address.Scheme, slices.Index(*known, key)+1))
	if found, ok := l.callLibrary("internal/unnamed-scripts", "read", l.value(key)).(*goja.Object); ok {
		file.Path, file.Text, file.isFound = file.Path+found.Get("extension").String(), found.Get("text").String(), true
	}
	return file
}

// objectURLExports is "native/object-urls", the store that a page shares with its workers.
func (l *loop) objectURLExports() goja.Value {
	exports, f := l.Runtime().NewObject(), l.family
	must(exports.Set("set", func(address string, blob *engine.SerializedValue) {
		l.awaitPage()
		f.objectURLs[address] = blob
	}))
	must(exports.Set("delete", func(address string) {
		l.Sync()
		delete(f.objectURLs, address)
	}))
	must(exports.Set("get", func(address string) goja.Value {
		if l.Sync(); f.objectURLs[address] == nil {
			return goja.Undefined()
		}
		return l.value(f.objectURLs[address])
	}))
	return exports
}
