// Package input is the user, who clicks and types as the flags say, each time once the page has settled.
package input

import (
	"fmt"
	"slices"
	"time"

	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/bindings"
	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/events"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/profile"
	"evloop/hostbrowser/internal/render"
)

const (
	source = "user-interaction"

	// The user looks at the page once in each glance, which is no round number so as not to tie with its timers.
	glance = 270 * time.Millisecond
	// The user acts at the second glance at the earliest, and does not wait for ever.
	fewestGlances, mostGlances = 2, 19
)

// User gives a page its input. All the exported fields but the last two must be set.
type User struct {
	Agent     *engine.Agent
	Loop      *loop.Loop
	Profile   *profile.DOM
	Listeners *events.Listeners
	Renderer  *render.Renderer
	Document  *bindings.Document
	Workers   interface{ HasSettled() bool }
	// Markup is the page's file, in which the trace places the input.
	Markup engine.Source
	Inputs []engine.Input

	// SawOutput is to be set whenever any agent prints.
	SawOutput bool
	// Fault says why an input cannot be given. It ends the run.
	Fault error

	// done counts the inputs that were given.
	done int
}

// GiveInput starts the user's next action, after which the others follow.
func (u *User) GiveInput() {
	if u.done < len(u.Inputs) {
		u.awaitSettling(u.Inputs[u.done], 1)
	}
}

func (u *User) awaitSettling(input engine.Input, glances int) {
	u.SawOutput = false
	u.expectInput(input, u.Agent.Now().Add(glance), func() {
		if glances < fewestGlances || glances < mostGlances && (u.SawOutput || !u.Loop.HasSettled() || !u.Workers.HasSettled()) {
			u.awaitSettling(input, glances+1)
		} else if tasks := u.tasksOfInput(input); len(tasks) > 0 {
			u.Renderer.Reflow.Forget()
			u.performInput(input, tasks)
		}
	})
}

func (u *User) expectInput(input engine.Input, at engine.Instant, body func()) {
	label := "the click on " + input.Selector
	if input.Fills {
		label = "the typing into " + input.Selector
	}
	t := u.Loop.NewTask(source, label, engine.StartOf(u.Markup), body)
	t.Priority = loop.InputPriority
	u.Loop.Expect(t, source, at)
}

// tasksOfInput returns nil, and ends the run, if the input cannot be given.
func (u *User) tasksOfInput(input engine.Input) (tasks []*goja.Object) {
	flag, text := "--click", goja.Undefined()
	if input.Fills {
		flag, text = "--fill", u.Agent.Runtime().ToValue(input.Text)
	}
	fail := func(reason string) []*goja.Object {
		u.Fault, u.Loop.IsClosing = fmt.Errorf("%s: %q %s", flag, input.Selector, reason), true
		return nil
	}
	target, isValid := u.Document.QuerySelector(input.Selector)
	if !isValid {
		return fail("is not a valid CSS selector")
	}
	if target == nil {
		return fail("matches no element of the page, " + u.Agent.Now().Elapsed().Round(100*time.Millisecond).String() + " after it began to load")
	}
	if i := slices.IndexFunc(selectionEvents, u.Listeners.Has); i >= 0 {
		u.Agent.Refuse("the " + selectionEvents[i] + " event")
	}
	result := web.CallExport(u.Agent, "dom/user-input", "tasksFor", u.Document.Wrap(target), u.Agent.Runtime().ToValue(input.Selector), text)
	if goja.IsString(result) {
		return fail("matches an element that " + result.String())
	}
	u.nameAssumptions(input)
	web.Must(u.Agent.Runtime().ExportTo(result, &tasks))
	return tasks
}

func (u *User) nameAssumptions(input engine.Input) {
	if len(u.Inputs) > 1 {
		u.Agent.Assume("the page settles between inputs")
	} else {
		u.Agent.Assume("the page settles before the input")
	}
	if !input.Fills {
		u.Agent.Assume("nothing covers " + input.Selector + " when it is clicked")
	}
}

// selectionEvents would come with real input, at times that are not modelled.
var selectionEvents = []string{"selectionchange", "selectstart", "textInput"}

func (u *User) performInput(input engine.Input, tasks []*goja.Object) {
	u.Renderer.DuringInput(func() {
		u.Agent.Call(tasks[0].Get("run"), nil)
		u.Loop.Checkpoint()
	})
	if tasks = tasks[1:]; len(tasks) == 0 {
		u.done++
		u.GiveInput()
		return
	}
	pause := profile.KeystrokeCost
	if tasks[0].Get("isRelease") != nil {
		pause = u.Profile.ReleaseCost
	}
	u.expectInput(input, u.Agent.After(u.Agent.Now(), pause), func() { u.performInput(input, tasks) })
}

// flagsByEvent names the flag that fires each event of the user's.
var flagsByEvent = map[string]string{
	"click": "--click", "mousedown": "--click", "mouseup": "--click", "pointerdown": "--click", "pointerup": "--click", "submit": "--click",
	"input": "--fill", "keydown": "--fill", "keyup": "--fill", "keypress": "--fill",
}

// Hints returns a function that is told of listeners, and tells a reader who gave no input how to fire them.
// Its element is nil for the global object.
func Hints(reporter engine.Reporter, inputs []engine.Input) func(eventType string, element *html.Node) {
	var hinted []string
	return func(eventType string, element *html.Node) {
		flag := flagsByEvent[eventType]
		if flag == "" || len(inputs) > 0 || slices.Contains(hinted, flag) {
			return
		}
		hinted = append(hinted, flag)
		argument := "SELECTOR"
		if element != nil && eventType != "submit" {
			if id := dom.Attribute(element, "id"); id != "" {
				argument = "#" + id
			}
		}
		if flag == "--fill" {
			argument += "=TEXT"
		}
		reporter.Note(fmt.Sprintf("the page listens for %s events, and no user input was given: add %s='%s' to fire them", eventType, flag, argument))
	}
}
