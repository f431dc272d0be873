package promise

import "github.com/dop251/goja"

// Awaiter is what V8 shows below the running job in a stack trace: an async function, or a combinator.
type Awaiter struct {
	// Body is the suspended generator of a function.
	Body *goja.Object
	// Combinator, such as "Promise.all", waits for its input at Index.
	Combinator string
	Index      int
}

// dependant is what a reaction serves: a promise, a coroutine, or a place in a combinator's result.
type dependant interface {
	// settles returns nil if there is no promise, or none that is built in.
	settles() *Promise
}

func (p *Promise) settles() *Promise { return p }

func (co *coroutine) settles() *Promise {
	if co.generator != nil && len(co.generator.queue) > 0 {
		return co.generator.queue[0].promise
	}
	return co.promise
}

type input struct {
	Awaiter
	result *Promise
}

func (i *input) settles() *Promise { return i.result }

// Awaiters follows the promises that depend on the running job, for as long as each has just one reaction.
func (s *System) Awaiters(most int) (awaiters []Awaiter) {
	// Promises can wait for each other in a circle.
	seen := map[*Promise]bool{}
	for next := s.running; next != nil && len(awaiters) < most; {
		p := next.settles()
		if p == nil {
			break
		}
		if s.footprint.Read(&p.cell); p.newest == nil || p.newest.link != nil || seen[p] {
			break
		}
		seen[p], next = true, p.newest.dependant
		switch waiting := next.(type) {
		case *coroutine:
			awaiters = append(awaiters, Awaiter{Body: waiting.body.(*goja.Object)})
		case *input:
			awaiters = append(awaiters, waiting.Awaiter)
		}
	}
	return awaiters
}

// dependant is what the latest input serves. Promise.race keeps no places, and has no frame.
func (c *combination) dependant(name string) dependant {
	if len(c.values) == 0 {
		return c.result.native
	}
	return &input{Awaiter{Combinator: name, Index: len(c.values) - 1}, c.result.native}
}
