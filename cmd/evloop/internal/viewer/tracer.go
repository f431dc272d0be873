package viewer

import (
	"slices"
	"time"

	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// MostSteps is how many steps of a run a page holds.
const MostSteps = 20_000

// The other bounds of a run on a page, for few steps that do much.
const (
	mostStops     = 100_000
	mostLines     = 100_000
	mostTextBytes = 8 << 20
)

// tracer turns the events of a run into stops.
type tracer struct {
	trace
	places
	// full is set once a bound is met. Later events are ignored.
	full      bool
	textBytes int

	// waiting holds the index of each item by its task, and latest each agent's last step.
	waiting map[int]int
	latest  map[string]int
	// loose are items that were queued while none of the snippet's code ran. They share one stop.
	loose   []int
	looseBy engine.Stack
	// looseKind says whether they came from outside.
	looseKind stopKind
	// turns has an entry for each item, and origins one for each step.
	order   render.Turns
	turns   []*render.Turn
	origins []origin
	// firstSteps holds the first step of each task.
	firstSteps map[int]int
	uncaught   uncaughtErrors
	// settling is set between the end of a wait for a promise and the job that comes of it.
	settling   bool
	unfinished map[string]int
	stackIndex map[string]int
}

func newTracer() *tracer {
	return &tracer{
		trace: trace{Stacks: []stack{{Frames: []frame{}}}}, places: newPlaces(),
		waiting: map[int]int{}, firstSteps: map[int]int{}, latest: map[string]int{}, unfinished: map[string]int{}, stackIndex: map[string]int{},
	}
}

func (t *tracer) event(e engine.Event) {
	t.full = t.full || e.Step != nil && len(t.Steps) == MostSteps || len(t.Stops) >= mostStops || len(t.Items) >= mostStops
	turn := t.order.Follow(e)
	if e.Output != nil && e.Output.Thrown != nil {
		t.noteUncaught(e.Output, e.Stack)
	}
	switch {
	case t.full:
	case e.Entered != nil:
		t.origins[len(t.origins)-1].entered = e.Entered
	case e.Listing != nil:
		t.list(*e.Listing)
	case e.Step != nil:
		t.begin(e.Step)
	case e.Queued != nil:
		t.turns = append(t.turns, turn)
		t.queue(e.Queued, e.Stack)
	case e.Dropped != 0:
		t.drop(e.Dropped, e.Stack)
	case e.Output != nil:
		t.write(e.Output, e.Stack)
	case e.Effect != nil && e.Effect.Kind == engine.Paint:
		t.flushLoose()
		t.addStop(stop{Kind: paints, Step: len(t.Steps), Text: e.Effect.Text}, e.Effect.Time)
	case e.Effect != nil:
		t.stopIn(e.Stack, stop{Kind: changes, Text: e.Effect.Text})
	}
}

func (t *tracer) agent(name string) int {
	if !slices.Contains(t.Agents, name) {
		t.Agents = append(t.Agents, name)
	}
	return slices.Index(t.Agents, name)
}

func (t *tracer) addStop(s stop, at time.Duration) int {
	s.Time = units.Milliseconds(at)
	t.Stops = append(t.Stops, s)
	return len(t.Stops) - 1
}

// stopIn adds a stop within the step that from's agent is running, or ran last.
func (t *tracer) stopIn(from *engine.Stack, s stop) int {
	t.flushLoose()
	s.Step, s.Stack = t.latest[from.Agent], t.internStack(from)
	return t.addStop(s, from.Time)
}

func (t *tracer) begin(s *engine.Step) {
	index, waited := t.waiting[s.Task]
	if waited && s.Queue == "script" {
		// The host calls it of its own accord, so it is not shown joining a queue.
		t.loose = slices.DeleteFunc(t.loose, func(loose int) bool { return loose == index })
	}
	t.flushLoose()
	if waited {
		delete(t.waiting, s.Task)
		it := &t.Items[index]
		if it.Until, it.Step = len(t.Stops), s.ID; it.From < 0 {
			it.From = it.Until
		}
		// A message is queued in its sender's name while its receiver has not started.
		it.Agent = t.agent(s.Agent)
	}
	cause := s.Agent
	if s.QueuedBy > 0 && s.QueuedBy <= len(t.Steps) {
		cause = t.Agents[t.Steps[s.QueuedBy-1].Agent]
	}
	follows := t.firstSteps[s.Task]
	if follows == 0 && s.Task != 0 {
		t.firstSteps[s.Task] = s.ID
	}
	t.latest[s.Agent], t.origins = s.ID, append(t.origins, origin{step: s})
	t.Steps = append(t.Steps, step{
		Agent: t.agent(s.Agent), Phase: s.Phase, Queue: s.Queue, Label: clip(s.Label, longestQuote), By: s.QueuedBy, Follows: follows,
		At: t.place(s.Place, s.Agent, cause), Stop: t.addStop(stop{Kind: begins, Step: s.ID}, s.Time),
	})
}

func (t *tracer) queue(w *engine.Waiting, from *engine.Stack) {
	index := len(t.Items)
	t.waiting[w.ID] = index
	t.Items = append(t.Items, item{
		Agent: t.agent(w.Agent), Queue: w.Queue, Label: clip(w.Label, longestQuote), At: t.place(w.Place, w.Agent, from.Agent),
		Due: units.Milliseconds(w.Due), From: -1, Until: -1, Settled: t.settling,
	})
	t.settling = false
	if len(from.Frames) > 0 {
		t.Items[index].From = t.stopIn(from, stop{Kind: queues, Items: []int{index}})
		return
	}
	kind := queues
	if w.FromOutside {
		kind = arrives
	}
	if from.Agent != t.looseBy.Agent || kind != t.looseKind {
		t.flushLoose()
	}
	t.loose, t.looseBy, t.looseKind = append(t.loose, index), *from, kind
}

func (t *tracer) flushLoose() {
	for _, index := range t.loose {
		t.Items[index].From = len(t.Stops)
	}
	if id := t.latest[t.looseBy.Agent]; len(t.loose) > 0 && id != 0 {
		t.addStop(stop{Kind: t.looseKind, Step: id, Items: t.loose}, t.looseBy.Time)
	}
	t.loose = nil
}

func (t *tracer) drop(task int, from *engine.Stack) {
	index, ok := t.waiting[task]
	if !ok {
		return
	}
	delete(t.waiting, task)
	it := &t.Items[index]
	if from != nil && len(from.Frames) > 0 {
		it.Until = t.stopIn(from, stop{Kind: cancels, Items: []int{index}})
		return
	}
	t.settling = it.Queue == engine.PendingPromise
	if it.Until = len(t.Stops); it.From < 0 {
		it.From = it.Until
		t.loose = slices.DeleteFunc(t.loose, func(loose int) bool { return loose == index })
	}
}

func (t *tracer) numberTurns() {
	inTurn := make([]int, len(t.Items))
	for i := range inTurn {
		inTurn[i] = i
	}
	slices.SortFunc(inTurn, func(a, b int) int { return t.turns[a].Compare(t.turns[b]) })
	for turn, index := range inTurn {
		t.Items[index].Turn = turn
	}
}

// end adds the last stop. The clock of a run that was cut stays where the page leaves it.
func (t *tracer) end(at time.Duration) {
	t.flushLoose()
	last := t.addStop(stop{Kind: ends, Step: len(t.Steps)}, at)
	t.placePaints()
	t.numberTurns()
	t.foldInternals()
	// A page's last paint comes after its last step.
	if last > 0 && (t.full || t.Stops[last].Time < t.Stops[last-1].Time) {
		t.Stops[last].Time = t.Stops[last-1].Time
	}
}
