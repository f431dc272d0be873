package fastloop

import (
	"math/rand/v2"
	"slices"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/libm"
)

// speedUp is about how many times faster an iteration is here than in goja.
const speedUp = 16

// Work is a slice of what the fast path has done.
type Work struct {
	Iterations, Calls int64
	// Unbounded is what counts against a limit. It is 0 for a call that returned and for a loop that nears its bound.
	Unbounded int64
	// Returned means that a function has given its result.
	Returned bool
	// Endless means that the loop will go on for good, with no effect.
	Endless bool
	// Random means that Math.random was called.
	Random bool
	// Inexact means that the last digit of some result of Math or ** is not certain.
	Inexact bool
	// Effort is the real time that the slice takes, in iterations of goja's.
	Effort int64
	// Job, unless it is 0, names a slice that takes next to none of that time when it is done again.
	Job uint64
}

// Engine is what a Runner needs from its agent.
type Engine interface {
	// Unit finds a unit by its ID, and Function by its file and text. Both may return nil.
	Unit(id int64) *Unit
	Function(file, source string) *Unit
	// HasPureGetters reports whether the getters of a file only return what is stored.
	HasPureGetters(file string) bool
	// Charge may suspend the agent or end the run.
	Charge(Work)
}

// Runner implements the hooks for one agent.
type Runner struct {
	Engine  Engine
	Realm   *js.Realm
	Random  *rand.PCG
	Library libm.Library

	math  map[*goja.Object]shape
	sites map[int64]*site
	// site is the hook that is running, and offered is what it has read.
	site    *site
	offered []goja.Value
	results []goja.Value
	// reading is set while a hook reads variables, and probing while a function is called only for its hook to do so.
	reading, probing bool
}

// Recognise notes which object a function of Math is, before the snippet can replace it.
func (r *Runner) Recognise(math *goja.Object, name string) {
	if r.math == nil {
		r.math = map[*goja.Object]shape{}
	}
	function, _ := math.Get(name).(*goja.Object)
	if i := slices.IndexFunc(builtIns, func(f mathFunction) bool { return f.name == name }); i >= 0 {
		r.math[function] = shape{builtIn, i}
	}
	if i := slices.IndexFunc(libm.Functions, func(f libm.Function) bool { return f.Name == name }); i >= 0 {
		r.math[function] = shape{fromLibrary, i}
	}
}

// Intercepts is asked first as any function of the snippet's starts. If it says yes, the call is no real one, and its
// hook must run. It throws if the function is a getter or a trap that a hook has set off.
func (r *Runner) Intercepts() bool {
	if r.reading {
		panic(goja.Undefined())
	}
	r.reading = r.probing
	return r.probing
}

// IsProbing reports whether the running hook is that of a call which is no real one.
func (r *Runner) IsProbing() bool { return r.probing }

// Hot reports whether a unit's hook should run.
func (r *Runner) Hot(id int64) bool {
	s := r.sites[id]
	if s == nil {
		if r.sites == nil {
			r.sites = map[int64]*site{}
		}
		s = newSite(r.Engine.Unit(id))
		r.sites[id] = s
	}
	if s.wait--; s.wait >= 0 || s.unit == nil {
		return false
	}
	r.site, r.reading = s, true
	return true
}

// Plain reports whether a name is sure to be a variable, and no accessor or read-only property of the global object.
func (r *Runner) Plain(name string, written bool) bool {
	for object := r.Realm.GlobalObject(); object != nil && !js.IsProxy(object); object = object.Prototype() {
		if descriptor := r.describe(object, name); descriptor != nil {
			return descriptor.Get("value") != nil && (!written || descriptor.Get("writable").ToBoolean() && object == r.Realm.GlobalObject())
		}
	}
	return true
}

// Offer takes the values of a unit's Parameters and Outer. It is not reached if reading one throws.
func (r *Runner) Offer(values []goja.Value) {
	r.offered = append(make([]goja.Value, 0, len(values)), values...)
}

// probe returns what a function's hook offers, or nil.
func (r *Runner) probe(function *goja.Object) (offered []goja.Value) {
	r.probing = true
	defer func() { r.probing = false }()
	r.Realm.Call(function, nil)
	offered, r.offered = r.offered, nil
	return offered
}

// Run ends a hook. It reports whether there are results: a function's one, or one for each of a loop's Outer.
func (r *Runner) Run() bool {
	if r.reading, r.results = false, r.results[:0]; r.probing {
		return true
	}
	s, offered := r.site, r.offered
	var next job
	if r.offered = nil; offered != nil {
		next = r.bind(s.unit, offered)
	}
	if next.program == nil {
		r.Engine.Charge(Work{Effort: AttemptEffort})
		s.learn(0, 0)
		return false
	}
	root := next.program.routines[0]
	if s.unit.Source != "" {
		done := r.slice(s, next)
		if !done.exited {
			r.results = append(r.results, r.box(root.result, done.values[0]))
		}
		return !done.exited
	}
	for exited := false; !exited; {
		done := r.slice(s, next)
		copy(next.values, done.values)
		exited = done.exited
	}
	r.results = append(r.results, slices.Repeat([]goja.Value{goja.Undefined()}, len(s.unit.Outer))...)
	for i, in := range s.unit.inputs {
		if s.unit.writesInput(i) {
			r.results[in.outer] = r.box(root.closure.shapes[i].kind, next.values[i])
		}
	}
	return true
}

func (r *Runner) slice(s *site, next job) *outcome {
	if next.program.random {
		next.random = *r.Random
	}
	done, name := next.run()
	work := done.Work
	if work.Random = done.random != next.random; work.Random {
		*r.Random = done.random
	}
	work.Returned = s.unit.Source != "" && !done.exited
	work.Endless = next.program.endless && (work.Iterations > 0 || s.unit.isUnconditional())
	work.Effort, work.Job = AttemptEffort+done.size()/speedUp, name
	s.learn(work.Iterations+work.Calls, done.undone)
	r.Engine.Charge(work)
	return done
}

// Result returns one of Run's results. It is undefined for a variable that must be left alone.
func (r *Runner) Result(index int) goja.Value {
	if index < len(r.results) {
		return r.results[index]
	}
	return goja.Undefined()
}

func (r *Runner) box(of kind, value float64) goja.Value {
	switch of {
	case number:
		return r.Realm.ToValue(value)
	case boolean:
		return r.Realm.ToValue(value != 0)
	default:
		return goja.Undefined()
	}
}
