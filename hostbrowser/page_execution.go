package hostbrowser

import (
	"errors"
	"fmt"
	"path"

	"github.com/dop251/goja"

	"evloop/engine"
)

// whenReady goes on at once if a script has arrived, with the style sheets above it, and else in a task.
func (l *loop) whenReady(s *script, body func()) {
	arrives, mustWait := s.file.arrives, false
	if sheets := l.page.resources.sheets; sheets != nil {
		arrives, mustWait, l.page.resources.sheets = l.Later(l.Later(arrives, *sheets), l.Now()), true, nil
	}
	isAtHand := arrives == l.page.start
	if !mustWait && (isAtHand || l.hasRivals() && l.NotAfter(arrives, l.Now(), engine.Question{
		A: s.trace, Yes: "{a} had arrived when its turn came", No: "the page had to wait for {a}",
	})) {
		body()
		return
	}
	l.onArrival(s.trace, arrives, body)
}

// onArrival queues a task that nothing orders against the other files.
func (l *loop) onArrival(trace *engine.Task, at engine.Instant, body func()) {
	l.page.scripts.fetched++
	l.expect(&task{source: scriptSource, trace: trace, body: body}, fmt.Sprint("file ", l.page.scripts.fetched), at)
}

func (l *loop) runOnArrival(s *script) {
	release := l.holdLoad()
	l.onArrival(s.trace, l.Later(s.file.arrives, l.Now()), func() {
		l.execute(s)
		release(!s.isExternal)
	})
}

func (l *loop) runInOrder(s *script) {
	waiting := &l.page.scripts.inOrder
	if *waiting = append(*waiting, s); len(*waiting) > 1 {
		return
	}
	release := l.holdLoad()
	var runFirst func()
	runFirst = func() {
		l.execute((*waiting)[0])
		if *waiting = (*waiting)[1:]; len(*waiting) > 0 {
			l.whenReady((*waiting)[0], runFirst)
		} else {
			release(false)
		}
	}
	l.onArrival(s.trace, s.file.arrives, runFirst)
}

// execute is https://html.spec.whatwg.org/multipage/scripting.html#execute-the-script-element
func (l *loop) execute(s *script) {
	if s.trace == nil {
		l.runClassic(s)
		return
	}
	if l.isEntry(s.file.address) {
		l.runPreludes()
	}
	l.runAs(s.trace, func() {
		if !s.file.isFound || s.module != nil && s.module.missing() != nil {
			l.fireEvent(s.element, "error", false)
			return
		}
		if s.module != nil {
			l.runModuleScript(s.module)
		} else {
			l.runClassic(s)
		}
		if s.isExternal {
			l.fireEvent(s.element, "load", false)
		}
	})
}

func (l *loop) runClassic(s *script) {
	outer := l.dom.currentScript
	l.dom.currentScript = s.element
	defer func() { l.dom.currentScript = outer }()
	if stream := l.page.parser.stream; s.parsed != nil {
		stream.Enter(s.parsed)
		defer stream.Leave()
	} else if s.isExternal {
		l.page.scripts.ignoresWrites++
		defer func() { l.page.scripts.ignoresWrites-- }()
	}
	run, err := l.CompileScript(s.file.Source)
	if err != nil {
		run = func() { panic(l.syntaxErrorValue(err)) }
	}
	l.step(run)
}

// syntaxErrorValue also notes the line, which the error itself lacks.
func (l *loop) syntaxErrorValue(err error) *goja.Object {
	message := err.Error()
	if fault, ok := errors.AsType[*engine.SyntaxError](err); ok {
		message = fault.Message
		l.Note(fmt.Sprintf("a script did not run, because line %d of %s has a syntax error: %s.", fault.Place.Line, fault.Place.File, message))
	}
	return l.NewError("SyntaxError", message)
}

func (l *loop) compilePreludes() error {
	for _, source := range l.config.Preludes {
		run, err := l.CompileScript(source)
		if err != nil {
			return err
		}
		l.noteWhatIsWatched(source.Text)
		l.page.scripts.preludes = append(l.page.scripts.preludes, run)
	}
	return nil
}

func (l *loop) runPreludes() {
	preludes := l.page.scripts.preludes
	l.page.scripts.preludes = nil
	for i, run := range preludes {
		source := l.config.Preludes[i]
		l.BeginTask(l.page.root)
		l.runAs(l.Queue(scriptSource, path.Base(source.Path), engine.StartOf(source), 0), func() { l.step(run) })
	}
}
