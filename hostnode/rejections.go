package hostnode

import (
	"fmt"

	"github.com/dop251/goja"

	"evloop/engine"
)

// rejections follows the promises that were rejected with no handler.
type rejections struct {
	unhandled map[*goja.Object]*rejection
	// unreported and handledLate wait for the end of the drain.
	unreported, handledLate []*rejection
	count                   int
}

type rejection struct {
	promise *goja.Object
	reason  goja.Value
	origin  engine.Origin
	id      int

	reported, handled bool
}

func (r *rejections) waiting() bool { return len(r.unreported) > 0 || len(r.handledLate) > 0 }

func (t *thread) trackRejection(promise *goja.Object, reason goja.Value, handled bool) {
	r := &t.rejections
	if !handled {
		if r.unhandled == nil {
			r.unhandled = map[*goja.Object]*rejection{}
		}
		r.count++
		r.unhandled[promise] = &rejection{promise: promise, reason: reason, origin: t.Here().In(t.Contexts.OfRejection(promise)), id: r.count}
		r.unreported = append(r.unreported, r.unhandled[promise])
	} else if known := r.unhandled[promise]; known != nil {
		delete(r.unhandled, promise)
		if known.handled = true; known.reported {
			known.origin = t.Here().In(t.Contexts.TopLevel())
			r.handledLate = append(r.handledLate, known)
		}
	}
}

// reportRejections is Node's processPromiseRejections. It returns whether the drain must go on.
func (t *thread) reportRejections() (reported bool) {
	r := &t.rejections
	for len(r.handledLate) > 0 {
		late := r.handledLate[0]
		r.handledLate, reported = r.handledLate[1:], true
		if !t.process.listens("rejectionHandled") {
			t.warn(fmt.Sprintf("Promise rejection was handled asynchronously (rejection id: %d)", late.id), "PromiseRejectionHandledWarning", "")
		} else if !t.run(t.listeners("rejectionHandled", late.origin, late.promise)) {
			return false
		}
	}
	var batch []*rejection
	for _, each := range r.unreported {
		if !each.handled {
			batch = append(batch, each)
		}
	}
	r.unreported = nil
	for i, each := range batch {
		if each.handled && t.profile.skipsRejectionsHandledMidBatch {
			continue
		}
		if each.reported, reported = true, true; !t.reportUnhandled(each) {
			if t.profile.skipsRejectionsHandledMidBatch {
				r.unreported = append(batch[i+1:], r.unreported...)
			}
			return false
		}
	}
	return reported
}

// reportUnhandled returns false if a listener threw.
func (t *thread) reportUnhandled(r *rejection) bool {
	helpers := func(name string, args ...goja.Value) goja.Value {
		return t.Call(t.Require("internal/rejections").(*goja.Object).Get(name), nil, args...)
	}
	switch {
	case t.process.listens("unhandledRejection"):
		return t.run(t.listeners("unhandledRejection", r.origin, r.reason, r.promise))
	case t.profile.rejectionsOnlyWarn:
		return t.run(callback{t.Queue("script", "warn of the unhandled rejection", r.origin, 0), func() {
			helpers("warn", r.reason, t.Runtime().ToValue(r.id))
		}})
	}
	var thrown goja.Value
	ok := t.run(callback{t.Queue("script", "unhandled rejection", r.origin, 0), func() { thrown = helpers("toError", r.reason) }})
	if ok {
		t.uncaught(thrown, true)
	}
	return ok
}
