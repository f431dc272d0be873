package check

import (
	"context"

	"evloop/cmd/evloop/internal/document"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/units"
)

// Run checks the tasks, and reports their results in order until ctx ends or report fails.
// It calls done, from any goroutine, as each is finished.
func (o Options) Run(ctx context.Context, tasks []Task, done func(), report func(Result) error) error {
	// An update waits for all the results of its document, so that the file is written once.
	var held []Result
	return o.Pool.InOrder(ctx, len(tasks), func(ctx context.Context, ask oracle.Oracle, i int) []Result {
		defer done()
		return o.check(ctx, ask, tasks[i])
	}, func(i int, results []Result) error {
		if held = append(held, results...); o.Update && i+1 < len(tasks) && tasks[i+1].document == tasks[i].document {
			return nil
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
		return nil
	})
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
			*r = r.with(Updated, "", wrote(corrections[i]))
			r.Counter, r.RightOn = nil, nil
		}
	}
}

func wrote(c document.Correction) string {
	orders := len(c.Outcomes)
	if orders == 1 || c.Claim.IsBeside(c.Rules) {
		return "wrote its output"
	}
	return "wrote its " + units.Plural(orders, "possible order")
}
