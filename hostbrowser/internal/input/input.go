// Package input is the user, who clicks and types as the flags say, each time once the page has settled or a gap has passed.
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
	// Source has the tasks of the user's input.
	Source = "user-interaction"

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
	// Gap is nil if each input waits for the page to settle.
	Gap *engine.Latency

	// SawOutput is to be set whenever any agent prints.
	SawOutput bool
	// Fault says why an input cannot be given. It ends the run.
	Fault error

	// done counts the inputs that were given.
	done int
	// isUnderWay is set between the tasks of one input.
	isUnderWay bool
	// actedAt is when the user last did something, which a busy page hears of later.
	actedAt engine.Instant
}

// GiveInput starts the user's next action, after which the others follow.
func (u *User) GiveInput() {
	if u.done == len(u.Inputs) {
		return
	}
	if input := u.Inputs[u.done]; u.isHurried() {
		u.expectInput(input, u.Agent.Within(u.actedAt, u.Gap.Min, u.Gap.Middle(), u.Gap.Max), func() { u.beginInput(input) })
	} else {
		u.awaitSettling(input, 1)
	}
}

// isHurried reports whether the next input comes after the gap, whatever the page is doing.
func (u *User) isHurried() bool { return u.Gap != nil && u.done > 0 }

func (u *User) beginInput(input engine.Input) {
	if tasks := u.tasksOfInput(input); len(tasks) > 0 {
		u.Renderer.Reflow.Forget()
		u.performInput(input, tasks)
	} else if u.Fault == nil && u.Gap != nil {
		u.done++
		u.GiveInput()
	}
}

func (u *User) awaitSettling(input engine.Input, glances int) {
	u.SawOutput = false
	u.expectInput(input, u.Agent.Now().Add(glance), func() {
		if glances < fewestGlances || glances < mostGlances && (u.SawOutput || !u.Loop.HasSettled() || !u.Workers.HasSettled()) {
			u.awaitSettling(input, glances+1)
		} else {
			u.beginInput(input)
		}
	})
}

func (u *User) expectInput(input engine.Input, at engine.Instant, body func()) {
	label := "the click on " + input.Selector
	if input.Fills {
		label = "the typing into " + input.Selector
	}
	shown := label
	if !input.Fills && !u.isUnderWay {
		shown = "the mouse press on " + input.Selector
	}
	t := &loop.Task{Source: Source, Trace: u.Agent.QueueFromOutside(Source, shown, engine.StartOf(u.Markup)), Body: body}
	if t.Priority, u.actedAt = loop.InputPriority, at; u.isHurried() {
		t.Trace.Name = fmt.Sprintf("%s (input %d, after a gap of %s)", label, u.done+1, u.Gap)
	}
	u.Loop.Expect(t, Source, at)
}

// tasksOfInput returns nil if the input cannot be given. That ends the run, unless the user may just be too early or too late.
func (u *User) tasksOfInput(input engine.Input) (tasks []*goja.Object) {
	flag, text := "--click", goja.Undefined()
	if input.Fills {
		flag, text = "--fill", u.Agent.Runtime().ToValue(input.Text)
	}
	fail := func(reason string) {
		u.Fault, u.Loop.IsClosing = fmt.Errorf("%s: %q %s", flag, input.Selector, reason), true
	}
	miss := func(reason string) {
		if !u.isHurried() {
			fail(reason)
			return
		}
		u.Agent.Note(fmt.Sprintf("input %d is lost: when it comes, %q %s", u.done+1, input.Selector, reason))
		u.Agent.Assume(fmt.Sprintf("an input is lost while %q %s", input.Selector, reason))
	}
	target, isValid := u.Document.QuerySelector(input.Selector)
	if !isValid {
		fail("is not a valid CSS selector")
		return nil
	}
	if target == nil && u.isHurried() {
		miss("matches no element")
		return nil
	}
	if target == nil {
		fail("matches no element of the page, " + u.Agent.Now().Elapsed().Round(100*time.Millisecond).String() + " after it began to load")
		return nil
	}
	result := web.CallExport(u.Agent, "dom/user-input", "tasksFor", u.Document.Wrap(target), u.Agent.Runtime().ToValue(input.Selector), text)
	if goja.IsString(result) {
		miss("matches an element that " + result.String())
		return nil
	}
	u.nameAssumptions(input)
	web.Must(u.Agent.Runtime().ExportTo(result, &tasks))
	return tasks
}

func (u *User) nameAssumptions(input engine.Input) {
	switch {
	case len(u.Inputs) == 1:
		u.Agent.Assume("the page settles before the input")
	case u.Gap == nil:
		u.Agent.Assume("the page settles between inputs")
	default:
		u.Agent.Assume("the page settles before the first input, and the others follow after " + u.Gap.String())
	}
	if !input.Fills {
		u.Agent.Assume("nothing covers " + input.Selector + " when it is clicked")
	}
}

func (u *User) performInput(input engine.Input, tasks []*goja.Object) {
	u.Renderer.DuringInput(func() {
		u.Agent.Call(tasks[0].Get("run"), nil)
		u.Loop.Checkpoint()
	})
	tasks = tasks[1:]
	if u.isUnderWay = len(tasks) > 0; !u.isUnderWay {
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

// Exports is "native/input".
func (u *User) Exports() web.Native {
	return web.Native{"isPending": func() bool {
		if u.done < len(u.Inputs) {
			u.Agent.Refuse("isInputPending while an input is still to come")
		}
		return false
	}}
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
