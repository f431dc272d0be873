package hostbrowser

import (
	"path"

	"evloop/engine"
)

// page is the state of the document's loading.
type page struct {
	loaded bool
}

// openPage queues the preludes and the entry. It compiles them all first, so that a syntax error comes before any output.
func (l *loop) openPage(format Format) error {
	if format == Module {
		l.Refuse("module scripts")
	}
	for _, source := range append(l.config.Preludes[:len(l.config.Preludes):len(l.config.Preludes)], l.config.Entry) {
		run, err := l.CompileScript(source)
		if err != nil {
			return err
		}
		l.post(l.newTask(scriptSource, path.Base(source.Path), engine.StartOf(source), func() {
			l.step(run)
			l.page.loaded = true
		}), scriptSource)
	}
	return nil
}
