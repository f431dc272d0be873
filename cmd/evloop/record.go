package main

import (
	"context"

	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/job"
	"evloop/engine"
)

// recordedRun is a run that is kept whole, to be explained.
type recordedRun struct {
	*explain.Run
	host   hosts.Choice
	result engine.Result
}

func (r *recordedRun) Start(host hosts.Choice) { r.host = host }
func (*recordedRun) Flush() error              { return nil }

// record runs a snippet in the worker's child. The error is as for job.Worker.Run.
func record(ctx context.Context, worker *job.Worker, run job.Run) (*recordedRun, error) {
	r := &recordedRun{Run: &explain.Run{}}
	run.Config.Detail = engine.WithQueues
	var err error
	if r.result, err = worker.Run(ctx, run, r); err != nil {
		return nil, err
	}
	host, err := r.host.Host() // It only words its rules here, and runs nothing.
	if err != nil {
		return nil, err
	}
	r.End(host)
	return r, nil
}
