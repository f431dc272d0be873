package timers

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostnode/internal/cost"
	"evloop/hostnode/internal/jserror"
	"evloop/hostnode/internal/profile"
	"evloop/hostnode/internal/ticks"
	"evloop/hostnode/internal/uv"
)

// Scheduler has the functions with which JavaScript puts a callback in a queue.
type Scheduler struct {
	// Exports is native/scheduling.
	Exports *goja.Object

	agent      *engine.Agent
	lists      lists
	immediates immediates

	prototypes map[string]*goja.Object
	// label, if set, names the next thing that is scheduled.
	label  string
	lastID int64
	// published holds the timers whose id the snippet has asked for.
	published                 map[string]*timer
	timersStarted             int
	warnedNegative, warnedNaN bool
}

type call = goja.FunctionCall

// New gives a loop its timers and check phases.
func New(agent *engine.Agent, version *profile.Profile, loop *uv.Loop, queue *ticks.Queue) *Scheduler {
	s := &Scheduler{
		Exports: agent.Runtime().NewObject(), agent: agent, prototypes: map[string]*goja.Object{}, published: map[string]*timer{},
		lastID:     1, // The main script has taken that.
		lists:      lists{agent: agent, profile: version, loop: loop, ticks: queue, byKey: map[listKey]*timerList{}, lanes: map[time.Duration]*engine.Lane{}, order: listOrder{choices: agent}},
		immediates: immediates{agent: agent, profile: version, loop: loop, ticks: queue},
	}
	loop.Timer, loop.Check = &s.lists, &s.immediates

	function := func(name string, length int, body func(call) goja.Value) {
		agent.Values.DefineLazily(s.Exports, name, true, func() goja.Value {
			return agent.Function(name, length, func(c call) goja.Value {
				agent.Footprint.Accounted()
				return body(c)
			})
		})
	}
	action := func(name string, body func(call)) {
		function(name, 1, func(c call) goja.Value {
			body(c)
			return goja.Undefined()
		})
	}
	function("setTimeout", 2, func(c call) goja.Value { return s.setTimer("setTimeout", c) })
	function("setInterval", 2, func(c call) goja.Value { return s.setTimer("setInterval", c) })
	function("setImmediate", 1, s.setImmediate)
	action("clearTimeout", s.clearTimeout)
	action("clearInterval", s.clearTimeout)
	action("clearImmediate", func(c call) {
		if i, ok := stateOf[*immediate](c.Argument(0)); ok {
			s.immediates.clear(i)
		}
	})
	action("nextTick", func(c call) {
		callback, args := s.callbackOf(c), argumentsFrom(c, 1)
		queue.Add(s.labelOr(engine.Callback("nextTick", callback)), agent.Here(), func() { agent.Call(callback, nil, args...) })
	})
	action("queueMicrotask", func(c call) {
		callback := s.callbackOf(c)
		agent.QueueMicrotask(s.labelOr(engine.Callback("queueMicrotask", callback)), agent.Here(), func() { agent.Call(callback, nil) })
	})
	function("labelled", 2, func(c call) goja.Value {
		s.label = c.Argument(0).String()
		defer func() { s.label = "" }()
		return agent.Call(c.Argument(1), nil)
	})
	return s
}

// AddEmptyImmediate queues an immediate of Node's own, which only makes the loop turn once more.
func (s *Scheduler) AddEmptyImmediate(label string, origin engine.Origin) {
	s.agent.Loose.GiveUpProof("an uncaught exception is handled")
	s.immediates.add(label, origin)
}

// Count returns how many timers and immediates keep the loop alive.
func (s *Scheduler) Count() (timers, immediates int) {
	return s.lists.referenced, s.immediates.referenced
}

// Holders names those.
func (s *Scheduler) Holders(hold func(noun string, origin engine.Origin)) {
	for _, t := range s.lists.keepingAlive() {
		if t.repeats {
			hold("the interval", t.origin)
		} else {
			hold("the timer", t.origin)
		}
	}
	for _, i := range s.immediates.queue {
		if i.keepsAlive() {
			hold("the immediate", i.origin)
		}
	}
}

func (s *Scheduler) labelOr(label string) string {
	label, s.label = cmp.Or(s.label, label), ""
	return label
}

func (s *Scheduler) callbackOf(c call) goja.Value {
	if _, ok := goja.AssertFunction(c.Argument(0)); !ok {
		web.CallExport(s.agent, objectsLibrary, "rejectCallback", c.Argument(0))
	}
	return c.Argument(0)
}

func argumentsFrom(c call, first int) []goja.Value {
	return append([]goja.Value(nil), c.Arguments[min(first, len(c.Arguments)):]...)
}

func (s *Scheduler) newID() int64 {
	s.lastID++
	return s.lastID
}

func (s *Scheduler) setTimer(name string, c call) goja.Value {
	t := &timer{lists: &s.lists, repeats: name == "setInterval", scheduled: scheduled{
		agent: s.agent, function: s.callbackOf(c), args: argumentsFrom(c, 2), origin: s.agent.Here(), id: s.newID(),
		referenced: true, count: &s.lists.referenced,
	}}
	isNodesOwn := s.label != "" && !strings.HasPrefix(s.label, "timers/promises ")
	name = s.labelOr(name)
	asked := 0.0
	if delay := c.Argument(1); !goja.IsUndefined(delay) {
		asked = delay.ToNumber().ToFloat()
	}
	t.delay = s.validDelay(asked)
	// A random or computed delay has many digits.
	shown := s.agent.Runtime().ToValue(math.Round(asked*100) / 100)
	t.label = fmt.Sprintf("%s %s ms", name, shown)
	meant := engine.Timer{Label: t.label, IsHostsOwn: isNodesOwn}
	if asked > 0 && asked <= math.MaxInt32 {
		meant.Asked = asked
	}
	// In Node 10, whether two delays are equal decides when microtasks run, which no range can show.
	if !t.repeats && !isNodesOwn && !s.lists.profile.HandlePerTimerList {
		meant.Argument = c.Argument(1)
	}
	if t.setRange(s.agent.Delays.Of(meant)); !t.isDrawn() {
		s.agent.ActsOn(t.delay)
	}
	if used := t.listDelay().Seconds() * 1000; (t.ranged == nil || !t.ranged.IsStated) && !(math.Abs(used-asked) < 1e-6) {
		t.label = fmt.Sprintf("%s %s (%.0f ms)", name, shown, used)
	}
	t.object = s.newObject(t, "timeoutPrototype", s.timeoutNatives)
	s.startTimer(t)
	return t.object
}

func (s *Scheduler) startTimer(t *timer) {
	s.agent.Spend(cost.SetTimer.Next(&s.timersStarted))
	if s.lists.loop.IsLoose() {
		s.lists.offer(t, false)
	} else {
		s.lists.arm(t, s.lists.readLoopTime())
	}
}

func (s *Scheduler) refresh(t *timer) {
	if s.agent.Footprint.Write(&t.state); !t.active {
		t.origin = t.origin.In(s.agent.NewResource())
	}
	if t.isDrawn() {
		s.agent.ActsOn(t.delay) // This is a second use of the random number.
	}
	if !t.cleared && !t.unenrolled {
		s.startTimer(t)
	}
}

func (s *Scheduler) validDelay(delay float64) float64 {
	warn := func(fault, kind string) {
		s.agent.Footprint.TouchAll()
		jserror.Warn(s.agent, fmt.Sprintf("%s %s.\nTimeout duration was set to 1.", s.agent.Runtime().ToValue(delay), fault), kind)
	}
	switch {
	case delay >= 1 && delay <= math.MaxInt32:
		return delay
	case delay > math.MaxInt32:
		warn("does not fit into a 32-bit signed integer", "TimeoutOverflowWarning")
	case s.lists.profile.QuietOnOddDelays:
	case delay < 0 && !s.warnedNegative:
		s.warnedNegative = true
		warn("is a negative number", "TimeoutNegativeWarning")
	case math.IsNaN(delay) && !s.warnedNaN:
		s.warnedNaN = true
		warn("is not a number", "TimeoutNaNWarning")
	}
	return 1
}

func (s *Scheduler) clearTimeout(c call) {
	which := c.Argument(0)
	t, ok := stateOf[*timer](which)
	if goja.IsNumber(which) || goja.IsString(which) {
		s.agent.Footprint.TouchAll()
		t = s.published[which.String()]
		ok = t != nil && t.active
	}
	if ok {
		s.lists.clear(t)
	}
}

func (s *Scheduler) setImmediate(c call) goja.Value {
	callback := s.callbackOf(c)
	i := s.immediates.add(s.labelOr(engine.Callback("setImmediate", callback)), s.agent.Here())
	i.function, i.args, i.id, i.object = callback, argumentsFrom(c, 1), s.newID(), s.newObject(i, "immediatePrototype", s.immediateNatives)
	if s.lists.loop.IsLoose() {
		s.immediates.offer(i)
	}
	return i.object
}
