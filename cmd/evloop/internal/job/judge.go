package job

import (
	"context"
	"errors"

	"evloop/cmd/evloop/internal/supervise"
	"evloop/engine"
)

// Judge is the job of running a snippet, and then searching just enough for a verdict.
type Judge struct {
	Run
	Search
}

// Judge is Run with a verdict. It calls ended with the run's result before the search is waited for,
// and a backstop after that only makes the verdict unknown.
func (w *Worker) Judge(ctx context.Context, judge Judge, observer Observer, ended func(engine.Result)) (engine.Verdict, error) {
	r := judgeReceiver{runReceiver: runReceiver{observer: observer, host: judge.Host, onLoop: judge.OnLoop}, ended: ended}
	err := w.child.Do(ctx, request{Judge: &judge}, judge.Backstops, &r)
	failure, failed := errors.AsType[*supervise.Failure](err)
	switch {
	case !failed || r.err != nil:
		return r.verdict, errors.Join(err, r.err)
	case r.verdict.Certainty != "":
		return r.verdict, nil
	case r.result.Status != "":
		return engine.Verdict{Certainty: engine.Unknown, Reason: explainSearch(failure, judge.Backstops)}, nil
	}
	r.result.Status, r.result.Cause = explain(failure, judge.Backstops)
	r.end()
	return engine.Verdict{Certainty: engine.Unknown, Reason: "the run did not end"}, nil
}

type judgeReceiver struct {
	runReceiver
	ended   func(engine.Result)
	verdict engine.Verdict
}

func (r *judgeReceiver) Receive(m message) {
	if m.Verdict != nil {
		r.verdict = *m.Verdict
		return
	}
	if r.runReceiver.Receive(m); m.Result != nil {
		r.end()
	}
}

func (r *judgeReceiver) end() {
	r.start()
	r.ended(r.result)
}

func serveJudge(judge Judge, out *sender) {
	if explorer := startExplorer(judge.Run, out); explorer != nil {
		verdict := explorer.Verdict(judge.Bounds())
		out.Send(message{Verdict: &verdict})
	}
}
