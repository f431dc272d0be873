package engine

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"slices"
	"time"

	"evloop/engine/internal/diagnose"
	"evloop/engine/internal/footprint"
	"evloop/engine/internal/invent"
	"evloop/engine/internal/language"
	"evloop/engine/internal/madeup"
	"evloop/engine/internal/meter"
	"evloop/engine/internal/overlay"
	"evloop/engine/internal/project"
	"evloop/engine/internal/realm"
	"evloop/engine/internal/sched"
	"evloop/engine/internal/search"
	"evloop/engine/internal/snippet"
	"evloop/engine/internal/timeline"
)

//go:embed web/js
var webLibraries embed.FS

// program is a snippet on a host. It makes each run that a search asks for.
type program struct {
	ctx    context.Context
	host   Host
	config Config
	record func(Event)
	// project is nil unless the Config names one.
	project *project.Disk
	// adjust lets the engine's tests change the settings of each run.
	adjust func(*sched.Settings, *realm.Run)
}

// run joins the parts of one run.
type run struct {
	scheduler *sched.Run
	realms    *realm.Run
	// findings is nil unless steps are recorded.
	findings *diagnose.Findings
	config   Config
	// tree is built on first use, as most snippets touch no file.
	tree    *overlay.Tree
	project *project.Disk
}

// start makes the run that the Config asks for.
func (p program) start(keepsTrail bool) (*search.Explorer, error) {
	profile, known := language.ProfileOf(p.host.Dialect())
	if !known {
		return nil, fmt.Errorf("host %s has an unknown dialect", p.host.Name())
	}
	if p.config = p.config.withDefaults(); p.config.Project != "" && p.config.FS == nil {
		p.project = project.NewDisk(p.config.Project, p.config.Limits.SourceBytes)
		p.project.Consults = p.config.Consults
	}
	explorer, err := search.Start(&search.Program{
		Run:     func(spec search.Spec) *search.Run { return p.run(profile, spec) },
		Context: p.ctx, Namer: snippet.Namer{Entry: p.config.Entry.Path}, HasUntil: p.config.Until > 0,
		Identity: search.Identity{Source: p.config.sourceHash(), Flags: p.config.flagsHash(), HostName: p.host.Name()},
	}, search.Spec{IsIdeal: p.config.Timing == Ideal, IsShown: p.record != nil, KeepsTrail: keepsTrail}, p.config.Schedule)
	return explorer, cmp.Or(p.ctx.Err(), err)
}

func (p program) run(profile language.Profile, spec search.Spec) *search.Run {
	config := p.config
	if config.Schedule, config.Timing = "", Typical; spec.IsIdeal {
		config.Timing = Ideal
	}
	if !spec.IsShown {
		p.record, config.Detail, config.Progress, config.StepProgress = nil, OutputOnly, nil, nil
	}
	if spec.Accesses != nil {
		p.record, config.Detail = spec.Accesses.Record, WithSteps
	}
	r := p.newRun(config, profile, spec)
	defer r.closeFiles()

	summary := &search.Run{Spec: spec, Timeline: r.scheduler.Timeline}
	first := r.spawn(Child{Name: "main", Main: func(main *Agent) {
		summary.Err = p.host.Main(main, config)
		main.Exit(0)
	}})
	if summary.Result = r.scheduler.Complete(); r.findings != nil {
		summary.Result.Diagnoses = r.findings.Diagnoses()
	}
	if first.Hooks.PageText != nil && summary.Result.Status == Finished {
		summary.Result.Page = append([]string{}, first.Hooks.PageText()...)
	}
	if summary.Timeline.Keep {
		r.realms.Looks.Log.End()
	}
	if summary.Result.Status == Stopped && (r.scheduler.Choices.HasRanges || slices.ContainsFunc(config.Stubs, hasRange)) {
		// A search varies times only to change an order, and the end of the run takes part in none.
		r.scheduler.Doubt = cmp.Or(r.scheduler.Doubt, "with other times from the stated ranges, more could happen before --until stops the run")
	}
	if wait := r.scheduler.Choices.CutShort; summary.Result.Status == Stopped && wait != "" {
		r.scheduler.Doubt = cmp.Or(r.scheduler.Doubt, "--until stops the run during "+wait+", which could be over by then")
	}
	madeUp := r.realms.MadeUp
	summary.Tally, summary.Looks, summary.Libraries, summary.Totals = r.scheduler.Tally, r.realms.Looks, r.realms.Libraries, r.realms.Totals
	summary.MadeUp, summary.HoldsMadeUp, summary.FirstUses = madeUp.Used, madeUp.IsHeld, madeUp.FirstUses
	summary.DelayDraws = madeUp.Delays
	return summary
}

func (p program) newRun(config Config, profile language.Profile, spec search.Spec) *run {
	r, limits, line := &run{config: config, project: p.project}, config.Limits, timeline.New(spec.Plan)
	r.realms = &realm.Run{
		Profile: profile, Entry: config.Entry, Page: config.Page, Stubs: config.Stubs, Vary: config.Vary, MaxSourceBytes: limits.SourceBytes,
		WebLibraries: webLibraries, ReadFile: func(path string) ([]byte, error) { return r.files().ReadFile(path) },
		Metering: meter.Settings{MaxIterations: limits.Iterations, Progress: config.Progress, LimitsArguments: !profile.SpiderMonkey, Math: profile.Math},
		MadeUp:   invent.NewLedger(config.Seed, spec.Variation, spec.IsAudited), Accesses: spec.Accesses,
	}
	if spec.IsAudited && spec.VariesDraws {
		r.realms.MadeUp.Delays = madeup.Draws{}
	}
	if reference := spec.Variation.Reference; reference != nil {
		r.realms.Looks.Log, line.Repeat = reference.Against(), spec.Repeat
	} else if spec.KeepsTrail {
		r.realms.Looks.Log, line.Keep, line.Trail = &madeup.Log{}, true, timeline.NewTrail()
	}
	var recorder *footprint.Recorder
	if spec.Loose != nil {
		line.Trail, recorder = timeline.NewTrail(), &footprint.Recorder{Ordered: spec.Loose.Ordered}
	}
	if line.Nudges = spec.Nudges; spec.IsIdeal {
		// The textbook's zero timer is due as the loop begins, so a boundary must be about to pass.
		line.TypicalPhase = time.Millisecond - 20*time.Microsecond
	}
	settings := sched.Settings{
		Namer: snippet.Namer{Entry: config.Entry.Path}, Timeline: line, Cancelled: p.ctx.Done(), IsIdeal: spec.IsIdeal, Until: config.Until,
		MaxSteps: limits.Steps, MaxOutputBytes: limits.OutputBytes, MaxOutputLines: limits.OutputLines, MaxAgents: limits.Agents,
		Record: p.record, Detail: config.Detail, KeepsOutput: spec.KeepsTrail, IgnoresOutput: config.Test.Name != "", Loose: spec.Loose, Footprint: recorder,
		Attributes: config.Attributes, StepProgress: config.StepProgress, RecordsAsRun: spec.Accesses != nil,
	}
	if p.adjust != nil {
		p.adjust(&settings, r.realms)
	}
	if r.scheduler = sched.NewRun(settings); config.Detail >= WithSteps {
		r.findings = diagnose.Observe(r.scheduler)
	}
	return r
}

func (r *run) spawn(child Child) *Agent {
	a := &Agent{run: r}
	a.thread = r.scheduler.Spawn(child.Name, child.Start, child.Silent, func() {
		a.realm.Install()
		a.Touches = a.realm.Touches
		child.Main(a)
	})
	a.realm = realm.New(r.realms, a.thread, &a.Hooks)
	a.Clock, a.Choices, a.Turns, a.Reporter = &a.thread.Clock, &r.scheduler.Choices, &a.thread.Turns, a.thread.Reporter
	a.Realm, a.Tasks, a.Compiler = a.realm, &a.realm.Steps, &a.realm.Compiler
	a.Values, a.Contexts, a.Inventions, a.Delays = &a.realm.Values, &a.realm.Contexts, &a.realm.Inventor, &a.realm.Delays
	a.Loose, a.Footprint = &a.thread.Offers, r.scheduler.Footprint
	if r.findings != nil {
		r.findings.Follow(a.thread, a.realm.Code())
	}
	return a
}

func (r *run) files() *overlay.Tree {
	if r.tree == nil {
		r.tree = newFiles(r.config, func() {
			r.scheduler.Current().HaltAtLimit(fmt.Sprintf("needs more than %d bytes of files in memory (--max-files)", r.config.Limits.FileBytes))
		})
	}
	return r.tree
}

func (r *run) closeFiles() {
	if r.tree != nil {
		r.tree.Close()
	}
}
