package hostbrowser

import (
	"fmt"
	"slices"
	"time"

	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"evloop/engine"
	"evloop/hostbrowser/internal/dom"
)

const (
	inputSource = "user-interaction"

	// The user looks at the page once in each glance, which is no round number so as not to tie with its timers.
	glance = 270 * ms
	// The user acts at the second glance at the earliest, and does not wait for ever.
	fewestGlances, mostGlances = 2, 19
)

// keystrokeCost is the pause before the next key, as automated typing has it.
var keystrokeCost = outside("the pause before a key", 1*ms, 4*ms, 20*ms)

// user is the state of the user's input.
type user struct {
	// done counts the inputs that were given.
	done int
	// sawOutput is set if the page has printed since the last glance.
	sawOutput bool
	// fault says why an input cannot be given. It ends the run.
	fault error
	// hinted holds the flags that a note has suggested.
	hinted []string
}

// giveInput starts the user's actions, each once the page has settled. The page's loading calls it once, after load.
func (l *loop) giveInput() {
	if l.user.done < len(l.config.Inputs) {
		l.awaitSettling(l.config.Inputs[l.user.done], 1)
	}
}

func (l *loop) awaitSettling(input engine.Input, glances int) {
	l.user.sawOutput = false
	l.expectInput(input, l.Now().Add(glance), func() {
		if glances < fewestGlances || glances < mostGlances && (!l.hasSettled() || !l.workersHaveSettled()) {
			l.awaitSettling(input, glances+1)
		} else if tasks := l.tasksOfInput(input); tasks != nil {
			l.forgetLayout()
			l.performInput(input, tasks)
		}
	})
}

// hasSettled lets intervals and animation frames go on, if they print nothing.
func (l *loop) hasSettled() bool {
	for _, t := range l.timers.byID {
		if !t.repeats && !t.isOwn() {
			return false
		}
	}
	return !l.user.sawOutput && !slices.ContainsFunc(l.tasks.heads(), func(t *task) bool { return t.phase() == "task" && t.priority != framePriority })
}

func (l *loop) expectInput(input engine.Input, at engine.Instant, body func()) {
	label := "the click on " + input.Selector
	if input.Fills {
		label = "the typing into " + input.Selector
	}
	t := l.newTask(inputSource, label, engine.StartOf(l.markupSource()), body)
	t.priority = inputPriority
	l.expect(t, inputSource, at)
}

// tasksOfInput returns nil, and ends the run, if the input cannot be given.
func (l *loop) tasksOfInput(input engine.Input) (tasks []*goja.Object) {
	flag, text := "--click", goja.Undefined()
	if input.Fills {
		flag, text = "--fill", l.value(input.Text)
	}
	fail := func(reason string) []*goja.Object {
		l.user.fault = fmt.Errorf("%s: %q %s", flag, input.Selector, reason)
		return nil
	}
	selector := l.selector(input.Selector)
	if selector == nil {
		return fail("is not a valid CSS selector")
	}
	found := selector.Select(l.document().Root, false, l.elementsInState)
	if len(found) == 0 {
		return fail("matches no element of the page, " + l.Now().Elapsed().Round(100*time.Millisecond).String() + " after it began to load")
	}
	if i := slices.IndexFunc(selectionEvents, l.isListenedFor); i >= 0 {
		l.Refuse("the " + selectionEvents[i] + " event")
	}
	result := l.callLibrary("dom/user-input", "tasksFor", l.wrap(found[0]), l.value(input.Selector), text)
	if goja.IsString(result) {
		return fail("matches an element that " + result.String())
	}
	l.nameAssumptions(input)
	l.Runtime().ForOf(result, func(each goja.Value) bool {
		tasks = append(tasks, each.(*goja.Object))
		return true
	})
	return tasks
}

func (l *loop) nameAssumptions(input engine.Input) {
	if len(l.config.Inputs) > 1 {
		l.Assume("the page settles between inputs")
	} else {
		l.Assume("the page settles before the input")
	}
	if !input.Fills {
		l.Assume("nothing covers " + input.Selector + " when it is clicked")
	}
}

// selectionEvents would come with real input, at times that are not modelled.
var selectionEvents = []string{"selectionchange", "selectstart", "textInput"}

func (l *loop) performInput(input engine.Input, tasks []*goja.Object) {
	l.frames.urgent = true
	l.Call(tasks[0].Get("run"), nil)
	l.checkpoint()
	l.frames.urgent = false
	if tasks = tasks[1:]; len(tasks) == 0 {
		l.user.done++
		l.giveInput()
		return
	}
	pause := keystrokeCost
	if tasks[0].Get("isRelease") != nil {
		pause = l.profile.dom.releaseCost
	}
	l.expectInput(input, l.After(l.Now(), pause), func() { l.performInput(input, tasks) })
}

// flagsByEvent names the flag that fires each event of the user's.
var flagsByEvent = map[string]string{
	"click": "--click", "mousedown": "--click", "mouseup": "--click", "pointerdown": "--click", "pointerup": "--click", "submit": "--click",
	"input": "--fill", "keydown": "--fill", "keyup": "--fill", "keypress": "--fill",
}

// hintAtInput tells a reader who gave no input how to fire a listener. The element is nil for the window.
func (l *loop) hintAtInput(eventType string, element *html.Node) {
	flag := flagsByEvent[eventType]
	if flag == "" || len(l.config.Inputs) > 0 || slices.Contains(l.user.hinted, flag) {
		return
	}
	l.user.hinted = append(l.user.hinted, flag)
	argument := "SELECTOR"
	if element != nil && eventType != "submit" {
		if id, _ := dom.Attribute(element, "id"); id != "" {
			argument = "#" + id
		}
	}
	if flag == "--fill" {
		argument += "=TEXT"
	}
	l.Note(fmt.Sprintf("the page listens for %s events, and no user input was given: add %s='%s' to fire them", eventType, flag, argument))
}
