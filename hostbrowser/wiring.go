package hostbrowser

import (
	"embed"
	"io/fs"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/surface"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/bindings"
	"evloop/hostbrowser/internal/bundler"
	"evloop/hostbrowser/internal/dom"
	"evloop/hostbrowser/internal/events"
	"evloop/hostbrowser/internal/input"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/messaging"
	"evloop/hostbrowser/internal/modules"
	"evloop/hostbrowser/internal/network"
	"evloop/hostbrowser/internal/page"
	"evloop/hostbrowser/internal/profile"
	"evloop/hostbrowser/internal/render"
	"evloop/hostbrowser/internal/scheduler"
	"evloop/hostbrowser/internal/timers"
	"evloop/hostbrowser/internal/window"
	"evloop/hostbrowser/internal/workers"
)

//go:embed js
var embeddedLibraries embed.FS

// libraries holds the built-in JavaScript.
var libraries, _ = fs.Sub(embeddedLibraries, "js")

// tab is what a page and all its workers share.
type tab struct {
	config  engine.Config
	profile *profile.Profile
	// isFree lets a search take the standard's freedom among task sources, since no browser was named.
	isFree   bool
	site     *network.Site
	exchange messaging.Exchange
	family   workers.Family
	user     *input.User
	backlog  loop.Backlog
}

// scope holds the parts that both a page and a worker have, while they are put together.
type scope struct {
	loop    *loop.Loop
	client  *network.Client
	modules *modules.Map
	thread  *workers.Thread
	global  *window.Global
	// natives makes the libraries that are written in Go, each on first use.
	natives map[string]func() web.Native
}

func (t *tab) newScope(agent *engine.Agent, globals *surface.List) scope {
	p, listeners := t.profile, events.NewListeners(agent.Footprint)
	l := loop.New(agent, t.isFree, engine.StartOf(t.site.Markup), &t.backlog)
	events.ReportRejections(agent, l, listeners)
	ts := timers.New(agent, l, &p.Scheduling)
	client := network.NewClient(agent, l, &p.Loading, t.site)
	mm := modules.New(agent, l, &p.Loading, client, bundler.New(agent, l, t.site, t.config.Development))
	messenger := messaging.New(agent, l, &p.Messaging, &t.exchange)
	thread := t.family.NewThread(agent, l, &p.Workers, client, mm, messenger, listeners)
	global := &window.Global{
		Agent: agent, Loop: l, Surface: globals, Listeners: listeners, Timers: ts, Scheduler: scheduler.New(agent, l, ts, &p.Scheduling), CPUs: t.config.CPUs,
	}
	natives := map[string]func() web.Native{
		"native/profile": p.Exports, "native/loop": l.Exports, "native/listeners": listeners.Exports,
		"native/timers": ts.Exports, "native/scheduler": global.Scheduler.Exports,
		"native/site": client.SiteExports, "native/network": client.WaitExports,
		"native/ports": messenger.Exports, "native/workers": thread.Exports, "native/window": global.Exports,
	}
	agent.Hooks.Scripts, agent.Hooks.Drain = libraries, l.Drain
	agent.Hooks.Native = func(name string) goja.Value {
		if exports := natives[name]; exports != nil {
			return exports().In(agent)
		}
		return nil
	}
	agent.Hooks.Print = func(stream engine.Stream, text string) {
		agent.Write(stream, text)
		t.user.SawOutput = true
		agent.Spend(profile.PrintCost)
	}
	return scope{l, client, mm, thread, global, natives}
}

// newWorkerScope is for an agent that a Worker has started.
func (t *tab) newWorkerScope(agent *engine.Agent, name string) *workers.Thread {
	s := t.newScope(agent, t.profile.WorkerSurface())
	s.global.WorkerName = name
	s.global.Install()
	return s.thread
}

// runPage runs the loop until no agent has a task.
func (t *tab) runPage(agent *engine.Agent, isModule bool) error {
	l, renderer, err := t.openPage(agent, isModule)
	if err != nil {
		return err
	}
	if l.Run(); t.user.Fault == nil {
		renderer.PaintBefore(nil)
	}
	t.family.Outlive()
	return t.user.Fault
}

// openPage adds a document, its rendering and its user to a scope, and begins to load it.
func (t *tab) openPage(agent *engine.Agent, isModule bool) (*loop.Loop, *render.Renderer, error) {
	t.family.NewScope = t.newWorkerScope
	s, p, tree := t.newScope(agent, t.profile.WindowSurface()), t.profile, dom.New()
	global, listeners := s.global, s.global.Listeners
	renderer := render.New(agent, s.loop, global.Timers, &p.Scheduling, tree, t.config, t.family.HasWorkers)
	document := bindings.New(agent, s.loop, &p.DOM, listeners, renderer, tree)
	global.Idle, global.Renderer, global.Document = scheduler.NewIdle(global.Scheduler, renderer.NextFrame), renderer, document
	global.Install()

	loading := page.New(agent, s.loop, &p.Loading, s.client, s.modules, listeners, renderer, tree, document)
	t.user = &input.User{
		Agent: agent, Loop: s.loop, Profile: &p.DOM, Listeners: listeners, Renderer: renderer, Document: document,
		Workers: &t.family, Markup: t.site.Markup, Inputs: t.config.Inputs, Gap: t.config.Gap,
	}
	agent.Hooks.PageText = func() []string {
		document.NoteWholeRead()
		return renderer.Reflow.Styles().VisibleText()
	}
	document.OnListener.Add(input.Hints(agent, t.config.Inputs))
	s.natives["native/page"], s.natives["native/work"] = loading.Exports, document.WorkExports
	s.natives["native/input"] = t.user.Exports
	s.natives["native/dom"] = func() web.Native { return document.Exports(p, t.site.Markup) }
	s.natives["native/layout"] = func() web.Native { return document.ObserverExports(&p.Loading) }

	return s.loop, renderer, loading.Open(t.config.Preludes, isModule, t.user.GiveInput)
}
