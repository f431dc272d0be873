// Package timers is the task source of setTimeout and setInterval, and of the browser's own delays.
package timers

import (
	"cmp"
	"container/heap"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/profile"
)

// Source is the task source of timers.
const Source = "timer"

const clampedDelay = 4 * time.Millisecond

// Timers is the map of active timers, and their order. It is a loop.TaskSource.
type Timers struct {
	// HasUrgentRival reports whether a task waits for which a batch of timers ends early.
	HasUrgentRival func() bool

	agent   *engine.Agent
	loop    *loop.Loop
	profile *profile.Scheduling

	byID   map[int]*timer
	orders [3]order
	// zeros are the timers that were posted as tasks at once.
	zeros      []*timer
	ids, armed int
	// lastFired is the task of the timer that ran last, and lastLevel is that timer's nesting level.
	lastFired *engine.Task
	lastLevel int
	batch     batch
	// A loose run keeps the browser's own timers apart, since their leeway is another.
	lane, ownLane engine.Lane
}

type timer struct {
	id     int
	label  string
	origin engine.Origin
	// handler is the browser's own code, which calls the callback.
	handler  func()
	delay    time.Duration
	repeats  bool
	level    int
	source   string
	priority loop.Priority
	// ranged, if set, is the range that the delay stands for. The delay is then its typical value.
	ranged *engine.Delay

	// These describe the next run. Its wait is the delay after clamping.
	trace  *engine.Task
	serial int
	wait   time.Duration
	due    engine.Instant
	task   *loop.Task
	// leeway is how long a browser may put the run off, to wake less often. It orders timers by that latest moment.
	leeway time.Duration
	latest engine.Instant
	// A timer with a range has that leeway only if it is due after flexibleAfter. Its wait is from shortest to longest.
	flexibleAfter     *engine.Instant
	shortest, longest time.Duration
	// chosen is that wait in this run, for the label.
	chosen time.Duration
	// index is the place in the order, or -1.
	index int

	// In a loose run, state is the cell of isCleared.
	state     engine.Cell
	isCleared bool
}

// isOwn tells the browser's own timers from those of setTimeout and setInterval.
func (t *timer) isOwn() bool { return t.id < 0 }

// New registers the timers with a loop.
func New(agent *engine.Agent, l *loop.Loop, p *profile.Scheduling) *Timers {
	empty := order{choices: agent.Choices}
	ts := &Timers{agent: agent, loop: l, profile: p, byID: map[int]*timer{}, orders: [3]order{empty, empty, empty}}
	l.Sources = append(l.Sources, ts)
	return ts
}

// Set is setTimeout or setInterval, as name says. The milliseconds come from the argument. It returns the timer's id.
func (ts *Timers) Set(name string, milliseconds int, argument goja.Value, callback func()) int {
	label, repeats := fmt.Sprintf("%s %d ms", name, milliseconds), name == "setInterval"
	if repeats {
		argument = nil
	}
	ranged := ts.agent.Delays.Of(engine.Timer{Label: label, Asked: float64(milliseconds), Argument: argument})
	if ranged == nil || !ranged.IsDrawn {
		ts.agent.ActsOn(float64(milliseconds))
	}
	level := 1
	if ts.lastFired == ts.loop.Turn.Task {
		level += ts.lastLevel
	} else if ts.loop.Turn.IsSequel {
		level = unknownLevel
	}
	ts.ids++
	return ts.start(&timer{
		id: ts.ids, source: Source, label: label, origin: ts.agent.Here(), level: level, ranged: ranged,
		handler: func() { ts.loop.Step(callback) }, delay: time.Duration(milliseconds) * time.Millisecond, repeats: repeats,
	})
}

// SetOwn sets a timer for the browser's own code. Its id is negative, so that no snippet can clear it.
// The handler must note the state that it touches.
func (ts *Timers) SetOwn(label string, delay time.Duration, handler func()) int {
	return ts.SetOwnOn(Source, loop.NormalPriority, label, delay, handler)
}

// SetOwnOn is SetOwn for a timer whose task has another source and a priority.
func (ts *Timers) SetOwnOn(source string, p loop.Priority, label string, delay time.Duration, handler func()) int {
	ts.agent.ActsOn(float64(delay))
	return ts.start(&timer{
		id: -1 - ts.armed, source: source, priority: p, label: label, origin: ts.agent.Here(), handler: handler, delay: delay,
		ranged: ts.agent.Delays.Of(engine.Timer{Label: label, Asked: float64(delay.Milliseconds()), IsHostsOwn: true}),
	})
}

// LongDelay converts milliseconds that need not fit in 32 bits. A century leaves the clock room.
func LongDelay(milliseconds int64) time.Duration {
	const century = 100 * 365 * 24 * time.Hour
	return time.Duration(min(milliseconds, century.Milliseconds())) * time.Millisecond
}

// start is https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps
func (ts *Timers) start(t *timer) int {
	if ts.byID[t.id] = t; ts.loop.IsLoose() {
		ts.offer(t)
		return t.id
	}
	if t.ranged != nil {
		ts.narrow(t)
	}
	if t.wait = ts.clamp(t, t.delay); t.wait > 0 || ts.profile.TimerBatch > 0 {
		ts.agent.Spend(profile.SetTimerCost)
	}
	ts.arm(t, ts.spread(t, ts.agent.Now().Add(t.wait)))
	return t.id
}

func (ts *Timers) clamp(t *timer, delay time.Duration) time.Duration {
	if t.level >= ts.profile.FirstClampedLevel {
		return max(delay, clampedDelay)
	}
	return delay
}

func (ts *Timers) arm(t *timer, due engine.Instant) {
	ts.armed++
	t.serial, t.due, t.task, t.index, t.leeway = ts.armed, due, nil, -1, 0
	if t.longest >= ts.profile.FlexibleDelay || t.isOwn() {
		t.leeway = ts.profile.Leeway
	}
	if t.latest = due.Add(t.leeway); t.flexibleAfter != nil {
		t.latest = ts.agent.Select(due, *t.flexibleAfter, due, t.latest)
	}
	if t.trace = ts.agent.Queue(t.source, t.nextLabel(), t.origin, max(due.Elapsed(), 1)); t.ranged != nil {
		t.trace.Name = t.ranged.Name
	}
	switch {
	case t.wait > 0:
		heap.Push(ts.orderOf(t.priority), t)
	case ts.profile.TimerBatch > 0:
		heap.Push(ts.orderOf(t.priority), t)
		ts.loop.MarkPosted(ts.newTimerTask(t))
		ts.batch.next = cmp.Or(ts.batch.next, t.task)
	default:
		ts.zeros = append(ts.zeros, t)
		ts.loop.MarkPosted(ts.newTimerTask(t))
	}
}

func (ts *Timers) newTimerTask(t *timer) *loop.Task {
	t.task = &loop.Task{Source: t.source, Priority: t.priority, Trace: t.trace, Body: func() { ts.fire(t) }}
	return t.task
}

// Clear cancels a timer, if it is active.
func (ts *Timers) Clear(id int) {
	if t := ts.byID[id]; t != nil && ts.loop.IsLoose() {
		ts.clearOffered(t)
	} else if t != nil {
		delete(ts.byID, id)
		ts.disarm(t)
		ts.agent.Drop(t.trace)
	}
}

func (ts *Timers) disarm(t *timer) {
	if t.index >= 0 {
		heap.Remove(ts.orderOf(t.priority), t.index)
	}
	t.task = nil
	for zeros := &ts.zeros; len(*zeros) > 0 && (*zeros)[0].task == nil; {
		(*zeros)[0], *zeros = nil, (*zeros)[1:]
	}
}

// fire runs a timer. Against the standard, both browsers time an interval's next tick from before its callback,
// and let its microtasks inherit the nesting level.
func (ts *Timers) fire(t *timer) {
	if ts.lastFired, ts.lastLevel = t.trace, t.level; !ts.batch.goesOn {
		ts.batch = batch{start: ts.agent.Now(), lastArmed: ts.armed}
	}
	ts.disarm(t)
	if !t.repeats {
		delete(ts.byID, t.id)
		t.handler()
		return
	}
	t.level++
	t.wait = ts.clamp(t, t.delay)
	due := ts.spread(t, ts.nextTick(t))
	if ts.profile.IntervalsKeepGrid {
		ts.arm(t, due)
		t.handler()
		return
	}
	if t.handler(); ts.byID[t.id] == t {
		ts.arm(t, ts.agent.Later(due, ts.agent.Now()))
	}
}

func (ts *Timers) nextTick(t *timer) engine.Instant {
	now := ts.agent.Now()
	if !ts.profile.IntervalsKeepGrid || t.wait == 0 {
		return now.Add(t.wait)
	}
	// Missed ticks are skipped. Where the grid then lies is left open, to spare a search a branch for each.
	onTime, rest := t.due.Add(t.wait), t.wait-(now.Elapsed()-t.due.Elapsed())%t.wait
	late := ts.agent.After(now, engine.Cost{Name: "the wait for an interval's next tick", Typical: min(rest, t.wait), Max: t.wait, Outside: true})
	return ts.agent.Select(now, onTime, onTime, ts.agent.Later(onTime, late))
}

// IsEmpty implements loop.TaskSource.
func (ts *Timers) IsEmpty() bool { return len(ts.byID) == 0 }

// HasSettled implements loop.TaskSource. Intervals and the browser's own timers are routine.
func (ts *Timers) HasSettled() bool {
	for _, t := range ts.byID {
		if !t.repeats && !t.isOwn() {
			return false
		}
	}
	return true
}

// Waiting implements loop.TaskSource.
func (ts *Timers) Waiting() (waiting []*engine.Task) {
	for _, id := range slices.Sorted(maps.Keys(ts.byID)) {
		waiting = append(waiting, ts.byID[id].trace)
	}
	return waiting
}

// HasOnlyOneUnder reports whether just one timer is active, and it waits for less than a limit.
func (ts *Timers) HasOnlyOneUnder(limit time.Duration) bool {
	for _, t := range ts.byID {
		return len(ts.byID) == 1 && t.longest < limit
	}
	return false
}

// Exports is "native/timers".
func (ts *Timers) Exports() web.Native {
	return web.Native{
		"set": func(label string, delay int64, body goja.Value) int {
			return ts.SetOwn(label, LongDelay(delay), func() { ts.agent.Call(body, nil) })
		},
		"clear": ts.Clear,
	}.Accounted(ts.agent.Footprint, "set", "clear")
}

// AppendOldest implements loop.TaskSource. It adds the first timer of each priority.
func (ts *Timers) AppendOldest(oldest []*loop.Task) []*loop.Task {
	for _, each := range []*order{ts.orderOf(loop.UserBlockingPriority), ts.orderOf(loop.BackgroundPriority)} {
		if len(each.timers) > 0 {
			oldest = append(oldest, ts.wakeFor(each.timers[0]))
		}
	}
	if next := ts.nextTimerTask(len(oldest) > 0); next != nil {
		return append(oldest, next)
	}
	return oldest
}

// nextTimerTask returns the oldest task of the timer source. With no rival, when exactly it is ready cannot matter.
func (ts *Timers) nextTimerTask(hasRival bool) *loop.Task {
	var next *loop.Task
	if normal := ts.orderOf(loop.NormalPriority).timers; len(normal) > 0 {
		next = ts.wakeFor(normal[0])
	}
	if ts.profile.TimerBatch > 0 {
		return ts.batched(next, hasRival)
	}
	if len(ts.zeros) > 0 {
		if zero := ts.zeros[0].task; next == nil || ts.loop.QueuedFirst(zero, next) {
			return zero
		}
	}
	return next
}

func (ts *Timers) wakeFor(t *timer) *loop.Task {
	if t.task == nil {
		cost := profile.TimerWakeCost
		cost.Max += t.leeway
		ts.newTimerTask(t).Ready = ts.agent.After(t.due, cost)
		if t.flexibleAfter != nil {
			prompt := ts.agent.After(t.due, profile.TimerWakeCost)
			t.task.Ready = ts.agent.Select(t.due, *t.flexibleAfter, prompt, ts.agent.Later(prompt, t.task.Ready))
		}
		if ts.profile.TimerBatch == 0 {
			t.task.Due = &t.due
		}
	}
	return t.task
}

// batch is Firefox's one task for all the timers that are due as it begins. It ends early when its time is up,
// or for an urgent rival.
type batch struct {
	start engine.Instant
	// lastArmed is the newest timer that was set before the start.
	lastArmed int
	// goesOn is set while the next timer is known to be part of the batch.
	goesOn bool
	// next is the first task that a timer with no delay posted during the batch. What is left over runs in its place.
	next *loop.Task
}

// batched returns the task of the first timer, placed as its batch is.
func (ts *Timers) batched(next *loop.Task, hasRival bool) *loop.Task {
	b := &ts.batch
	b.goesOn = false
	if next == nil || ts.lastFired == nil || ts.lastFired != ts.loop.Turn.Task {
		return next
	}
	t := ts.orderOf(loop.NormalPriority).timers[0]
	if t.serial > b.lastArmed {
		return next
	}
	question := engine.Question{A: t.trace, B: ts.lastFired, Yes: "{a} ran in one batch with {b}", No: "{a} was left out of the batch of {b}"}
	if !hasRival && ts.agent.Reduces() && !next.IsPosted() {
		return next
	}
	inTime := func() bool {
		return !hasRival && ts.agent.Reduces() || ts.agent.NotAfter(ts.agent.Now(), b.start.Add(ts.profile.TimerBatch), question)
	}
	if !next.IsPosted() && !ts.agent.NotAfter(t.due, b.start, question) {
		return next
	}
	next = ts.newTimerTask(t)
	if ts.loop.MarkPosted(next); !ts.HasUrgentRival() && inTime() {
		b.goesOn, next.Priority = true, loop.InputPriority
	} else if b.next != nil {
		next.TakePlaceOf(b.next)
	}
	return next
}

// orderOf returns the heap for a priority: one below the normal one, that itself, or one above it.
func (ts *Timers) orderOf(p loop.Priority) *order {
	return &ts.orders[1+cmp.Compare(p, loop.NormalPriority)]
}

// SetPriority changes that of a timer that still waits.
func (ts *Timers) SetPriority(id int, p loop.Priority) {
	if t := ts.byID[id]; t != nil && t.index >= 0 {
		heap.Remove(ts.orderOf(t.priority), t.index)
		t.priority, t.task = p, nil
		heap.Push(ts.orderOf(p), t)
	}
}

// order is a heap of timers, the first to run on top.
type order struct {
	choices engine.Choices
	timers  []*timer
}

func (o *order) Len() int { return len(o.timers) }

func (o *order) Less(i, j int) bool {
	a, b := o.timers[i], o.timers[j]
	if a.serial > b.serial {
		return !o.Less(j, i)
	}
	if a.longest+a.leeway <= b.shortest+b.leastLeeway() && !b.repeats {
		return true
	}
	question := engine.Question{A: a.trace, B: b.trace, Yes: "{a} fell due before {b}", No: "{b} fell due before {a}"}
	if a.leeway != b.leeway && a.ranged == nil && b.ranged == nil {
		question.Yes, question.No = "the leeway of a timer let {a} go before {b}", "the leeway of a timer let {b} go before {a}"
	}
	return o.choices.NotAfter(a.latest, b.latest, question)
}

func (o *order) Swap(i, j int) {
	o.timers[i], o.timers[j] = o.timers[j], o.timers[i]
	o.timers[i].index, o.timers[j].index = i, j
}

func (o *order) Push(t any) {
	t.(*timer).index = len(o.timers)
	o.timers = append(o.timers, t.(*timer))
}

func (o *order) Pop() any {
	last := len(o.timers) - 1
	t := o.timers[last]
	t.index, o.timers[last], o.timers = -1, nil, o.timers[:last]
	return t
}
