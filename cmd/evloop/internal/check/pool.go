package check

import (
	"context"
	"sync"
	"sync/atomic"

	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/supervise"
)

// Pool has runners that work side by side, each on one snippet at a time.
type Pool []runner.Runner

// Each shares out the indexes below count, with a goroutine for each runner, and waits for them.
func (p Pool) Each(count int, work func(r runner.Runner, index int)) {
	var taken atomic.Int64
	var group sync.WaitGroup
	for _, r := range p {
		group.Go(func() {
			defer supervise.ExitOnPanic()
			for next := int(taken.Add(1)); next <= count; next = int(taken.Add(1)) {
				work(r, next-1)
			}
		})
	}
	group.Wait()
}

// InOrder is Each for work that has results. It reports them in order, until ctx ends or report fails.
func (p Pool) InOrder(
	ctx context.Context, count int, work func(ctx context.Context, ask oracle.Oracle, index int) []Result, report func(index int, results []Result) error,
) error {
	ctx, cancel := context.WithCancel(ctx)
	results := make([]chan []Result, count)
	for i := range results {
		results[i] = make(chan []Result, 1)
	}
	var pool sync.WaitGroup
	defer pool.Wait()
	defer cancel()
	pool.Go(func() {
		p.Each(count, func(r runner.Runner, i int) {
			if ctx.Err() != nil {
				return
			}
			if result := work(ctx, oracle.Oracle{Runner: r}, i); ctx.Err() == nil {
				results[i] <- result
			}
		})
	})
	for i := range results {
		select {
		case result := <-results[i]:
			if err := report(i, result); err != nil {
				return err
			}
		case <-ctx.Done():
			return nil
		}
	}
	return nil
}
