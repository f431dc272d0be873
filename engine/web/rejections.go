package web

import (
	"slices"

	"github.com/dop251/goja"

	"evloop/engine"
)

// Rejection is a promise that was rejected while it had no handler.
type Rejection struct {
	Promise *goja.Object
	Reason  goja.Value
	Origin  engine.Origin
	// ID counts an agent's rejections from 1.
	ID int
	// IsReported is for the host to set.
	IsHandled, IsReported bool
}

// Rejections keeps the books for engine.Hooks.Rejection. The zero value is ready.
// https://html.spec.whatwg.org/multipage/webappapis.html#unhandled-promise-rejections
type Rejections struct {
	// Unreported holds those that were added since the last TakeUnreported, oldest first.
	Unreported []*Rejection
	unhandled  map[*goja.Object]*Rejection
	count      int
}

// Add notes a promise that is rejected now.
func (r *Rejections) Add(promise *goja.Object, reason goja.Value, origin engine.Origin) {
	if r.count++; r.unhandled == nil {
		r.unhandled = map[*goja.Object]*Rejection{}
	}
	r.unhandled[promise] = &Rejection{Promise: promise, Reason: reason, Origin: origin, ID: r.count}
	r.Unreported = append(r.Unreported, r.unhandled[promise])
}

// Handle notes a promise's first handler. It returns the rejection if that has been reported already, and else nil.
func (r *Rejections) Handle(promise *goja.Object) (late *Rejection) {
	known := r.unhandled[promise]
	if known == nil {
		return nil
	}
	delete(r.unhandled, promise)
	if known.IsHandled = true; !known.IsReported {
		return nil
	}
	return known
}

// TakeUnreported returns those that still have no handler, oldest first.
func (r *Rejections) TakeUnreported() []*Rejection {
	batch := slices.DeleteFunc(r.Unreported, func(each *Rejection) bool { return each.IsHandled })
	r.Unreported = nil
	return batch
}
