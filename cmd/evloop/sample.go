package main

import (
	"math"

	"github.com/spf13/cobra"

	"evloop/cmd/evloop/internal/options"
	"evloop/engine"
)

// sampleSize is the flag --sample. It is 0 for a complete search.
type sampleSize int64

// bind comes after the flag --max-schedules is defined.
func (s *sampleSize) bind(cmd *cobra.Command) {
	cmd.Flags().Var(options.Count((*int64)(s)), "sample", "try so many varied schedules in place of a complete search")
	cmd.Flags().Lookup("sample").DefValue = ""
	cmd.MarkFlagsMutuallyExclusive("sample", "max-schedules")
}

func (s sampleSize) applyTo(bounds *engine.Bounds) {
	if s > 0 {
		bounds.Sample, bounds.MaxSchedules = true, int(min(s, math.MaxInt32))
	}
}
