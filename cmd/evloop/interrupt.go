package main

import (
	"context"
	"os"
	"os/signal"
	"time"
)

// echoTime is how long a Ctrl-C may keep arriving. A terminal sends it to evloop, and to each of npx and the npm
// package's launcher, which pass it on.
const echoTime = 500 * time.Millisecond

// untilInterrupt ends at the first Ctrl-C, so that the answer so far can be shown. The second ends evloop at once.
func untilInterrupt(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := context.WithCancel(parent)
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	go func() {
		defer signal.Stop(interrupts)
		select {
		case <-interrupts:
			stop()
			time.Sleep(echoTime)
		case <-ctx.Done():
		}
	}()
	return ctx, stop
}

// cutShort is the error of a command that has shown less than a full answer.
func cutShort(ctx context.Context, reason string) error {
	if ctx.Err() != nil {
		return &exitError{exitInterrupted, reason}
	}
	return &exitError{exitNoAnswer, reason}
}
