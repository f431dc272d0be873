package hostbrowser

import (
	"github.com/dop251/goja"

	"evloop/engine"
)

// rejections is https://html.spec.whatwg.org/multipage/webappapis.html#unhandled-promise-rejections
type rejections struct {
	unhandled         map[*goja.Object]*rejection
	aboutToBeNotified []*rejection
	// unheard is the last report that had no listener, and unheardAt is when it ran.
	unheard   *engine.Task
	unheardAt engine.Instant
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
		l.postReport("rejectionhandled event", l.Here(), func() {
			l.callLibrary("internal/error-reports", "reportHandledRejection", known.promise, known.reason)
		})
	}
}

func (l *loop) notifyAboutRejectedPromises() {
	l.doubtLateListener()
	var batch []*rejection
	for _, each := range l.rejections.aboutToBeNotified {
		if !each.handled {
			batch = append(batch, each)
		}
	}
	if l.rejections.aboutToBeNotified = nil; len(batch) == 0 {
		return
	}
	l.postReport("unhandledrejection event", batch[0].origin, func() {
		for _, each := range batch {
			if !each.handled {
				l.callLibrary("internal/error-reports", "reportUnhandledRejection", each.promise, each.reason)
				each.outstanding = !each.handled
			}
		}
	})
}

// postReport queues a report on rejections. While nothing listens, a search does not try it in each possible place.
func (l *loop) postReport(label string, origin engine.Origin, report func()) {
	t := l.newTask(domSource, label, origin, func() {
		if l.free && !l.hearsRejections() {
			l.rejections.unheard, l.rejections.unheardAt = l.lastTask, l.Now()
		}
		report()
	})
	t.isSilent = func() bool { return !l.hearsRejections() }
	l.post(t, domSource)
}

func (l *loop) hearsRejections() bool {
	return l.isListenedFor("unhandledrejection") || l.isListenedFor("rejectionhandled")
}

// doubtLateListener owns up to the places that postReport left untried, if a listener turns up within a frame's time.
func (l *loop) doubtLateListener() {
	r := &l.rejections
	if r.unheard == nil || !l.hearsRejections() {
		return
	}
	question := engine.Question{A: r.unheard, Yes: "a listener was added just after {a}", No: "a listener was added long after {a}"}
	if r.unheard = nil; l.NotAfter(l.turnStart, r.unheardAt.Add(framePeriod), question) {
		l.Doubt("a listener for rejections is added just after one was reported, and a browser is free to report it later")
	}
}
