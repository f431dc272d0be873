package check

import (
	"context"
	"sync"
	"sync/atomic"

	"evloop/cmd/evloop/internal/document"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/supervise"
	"evloop/cmd/evloop/internal/units"
)

// inParallel shares out the indexes below count, with a goroutine for each runner, and waits for them.
func (o Options) inParallel(count int, work func(r runner.Runner, index int)) {
	var taken atomic.Int64
	var group sync.WaitGroup
	for _, r := range o.Runners {
		group.Go(func() {
			defer supervise.ExitOnPanic()
			for next := int(taken.Add(1)); next <= count; next = int(taken.Add(1)) {
				work(r, next-1)
			}
		})
	}
	group.Wait()
}

// Run checks the tasks, and reports their results in order until ctx ends or report fails.
// It calls done, from any goroutine, as each is finished.
func (o Options) Run(ctx context.Context, tasks []Task, done func(), report func(Result) error) error {
	ctx, cancel := context.WithCancel(ctx)
	results := make([]chan Result, len(tasks))
	for i := range results {
		results[i] = make(chan Result, 1)
	}
	var pool sync.WaitGroup
	defer pool.Wait()
	defer cancel()
	pool.Go(func() {
		o.inParallel(len(tasks), func(r runner.Runner, i int) {
			if ctx.Err() != nil {
				return
			}
			if result := o.check(ctx, oracle.Oracle{Runner: r}, tasks[i]); ctx.Err() == nil {
				results[i] <- result
				done()
			}
		})
	})

	// An update waits for all the results of its document, so that the file is written once.
	var held []Result
	for i, task := range tasks {
		select {
		case result := <-results[i]:
			held = append(held, result)
		case <-ctx.Done():
			return nil
		}
		if o.Update && i+1 < len(tasks) && tasks[i+1].document == task.document {
			continue
		}
		if o.Update {
			update(held)
		}
		for _, result := range held {
			if err := report(result); err != nil {
				return err
			}
		}
		held = held[:0]
	}
	return nil
}

func update(results []Result) {
	var corrections []document.Correction
	var corrected []*Result
	for i := range results {
		if r := &results[i]; r.correction != nil {
			corrections, corrected = append(corrections, *r.correction), append(corrected, r)
		}
	}
	if corrections == nil {
		return
	}
	for i, err := range corrections[0].Snippet.Document.Update(corrections) {
		if r := corrected[i]; err != nil {
			r.Status, r.Message = Failed, "the answer was not updated: "+err.Error()
		} else {
			*r = r.with(Updated, "", wrote(len(corrections[i].Outcomes)))
			r.Counter, r.RightOn = nil, nil
		}
	}
}

func wrote(orders int) string {
	if orders == 1 {
		return "wrote its output"
	}
	return "wrote its " + units.Plural(orders, "possible order")
}
