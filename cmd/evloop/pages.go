package main

import (
	"context"

	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/job"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/viewer"
	"evloop/engine"
)

// writeOutcomesPage replays the outcomes of a search of run.
func writeOutcomesPage(ctx context.Context, worker *job.Worker, run job.Run, options render.Options, found engine.Exploration) error {
	return viewer.WriteOutcomes(options.Stdout, options.Name, found, func(index int) (*viewer.Recording, error) {
		if index > 0 {
			run.Config.Schedule = found.Outcomes[index].Schedule
		}
		return recordForPage(ctx, worker, run, found.Outcomes[index])
	})
}

// writeHostsPage replays the typical run of each trial.
func writeHostsPage(ctx context.Context, run job.Run, options render.Options, trials []explain.Trial) error {
	var worker job.Worker
	defer worker.Close()
	return viewer.WriteHosts(options.Stdout, options.Name, trials, func(trial explain.Trial) (*viewer.Recording, error) {
		spec, err := hosts.Parse(trial.Host)
		if err != nil {
			return nil, err
		}
		run.Host = hosts.Choice{Spec: spec}
		return recordForPage(ctx, &worker, run, trial.Typical())
	})
}

func recordForPage(ctx context.Context, worker *job.Worker, run job.Run, outcome engine.Outcome) (*viewer.Recording, error) {
	if ctx.Err() != nil && render.Answered(outcome.Status) {
		// Ctrl-C has ended the search, whose findings are still to be shown. This run is known to end.
		ctx = context.WithoutCancel(ctx)
	}
	run.Config.Detail = engine.WithStacks
	recording := viewer.NewRecording(run.Config)
	result, err := worker.Run(ctx, run, recording)
	if err != nil {
		return nil, err
	}
	return recording, recording.End(result)
}
