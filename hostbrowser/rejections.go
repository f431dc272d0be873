package hostbrowser

import (
	"github.com/dop251/goja"

	"evloop/engine"
)

// rejections is https://html.spec.whatwg.org/multipage/webappapis.html#unhandled-promise-rejections
type rejections struct {
	unhandled         map[*goja.Object]*rejection
	aboutToBeNotified []*rejection
}

type rejection struct {
	promise *goja.Object
	reason  goja.Value
	origin  engine.Origin

	handled, outstanding bool
}

func (l *loop) trackRejection(promise *goja.Object, reason goja.Value, handled bool) {
	r := &l.rejections
	if !handled {
		if r.unhandled == nil {
			r.unhandled = map[*goja.Object]*rejection{}
		}
		r.unhandled[promise] = &rejection{promise: promise, reason: reason, origin: l.Here()}
		r.aboutToBeNotified = append(r.aboutToBeNotified, r.unhandled[promise])
		return
	}
	known := r.unhandled[promise]
	if known == nil {
		return
	}
	delete(r.unhandled, promise)
	if known.handled = true; known.outstanding {
		l.post(l.newTask(domSource, "rejectionhandled event", l.Here(), func() {
			l.callLibrary("internal/error-reports", "reportHandledRejection", known.promise, known.reason)
		}), domSource)
	}
}

func (l *loop) notifyAboutRejectedPromises() {
	var batch []*rejection
	for _, each := range l.rejections.aboutToBeNotified {
		if !each.handled {
			batch = append(batch, each)
		}
	}
	if l.rejections.aboutToBeNotified = nil; len(batch) == 0 {
		return
	}
	l.post(l.newTask(domSource, "unhandledrejection event", batch[0].origin, func() {
		for _, each := range batch {
			if !each.handled {
				l.callLibrary("internal/error-reports", "reportUnhandledRejection", each.promise, each.reason)
				each.outstanding = !each.handled
			}
		}
	}), domSource)
}
