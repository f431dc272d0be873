// Package playground answers the requests of the playground's page, in the browser's worker. A request is a command
// line, so flags, comments and answers are those of the command.
//
// The folder wasm is the worker's program, web is the page, and site builds both.
package playground

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"

	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/viewer"
)

// Request is one question of the page.
type Request struct {
	// Kind is a key of handlers.
	Kind string `json:"kind"`
	// File is the snippet's name in the working folder, where the worker has put the editor's texts.
	File string `json:"file"`
	// Host is the one that the user has chosen, if any.
	Host  string   `json:"host,omitempty"`
	Flags []string `json:"flags,omitempty"`
	// Typed holds more flags, written as in a comment. They win over Flags.
	Typed string `json:"typed,omitempty"`
	// Lines are the two of why.
	Lines [2]string `json:"lines,omitzero"`
	// AsJSON asks for the command's JSON in place of a page. Why has no page.
	AsJSON bool `json:"asJSON,omitempty"`
	// Practice is all that the kind of that name takes.
	Practice json.RawMessage `json:"practice,omitempty"`
}

// Reply has a page, or JSON, or else only a problem.
type Reply struct {
	Page *viewer.Page `json:"page,omitempty"`
	// Printed has the lines of each of the page's runs.
	Printed [][]string      `json:"printed,omitempty"`
	JSON    json.RawMessage `json:"json,omitempty"`
	// Problem is bad input, or beside a page, why its run is no full answer.
	Problem *Problem `json:"problem,omitempty"`
	// TimedOut says that more time might give more of an answer.
	TimedOut bool `json:"timedOut,omitempty"`
}

// Watchdog is outside the worker, and ends it if the engine is stuck where it cannot notice a limit.
type Watchdog interface {
	Arm(runner.Backstops)
	Disarm()
}

// A handler's error becomes the reply's problem.
type handler func(context.Context, oracle.Oracle, Request) (Reply, error)

var handlers = map[string]handler{"run": run, "explore": explore, "compare": compare, "why": why, "practice": practise}

// Answer serves one request.
func Answer(ctx context.Context, request Request, watchdog Watchdog) (reply Reply) {
	handle, known := handlers[request.Kind]
	if !known {
		return Reply{Problem: &Problem{Message: fmt.Sprintf("there is no request %q", request.Kind)}}
	}
	engine := &backstopped{watchdog: watchdog}
	reply, err := handle(ctx, oracle.Oracle{Runner: engine}, request)
	if err != nil {
		reply = Reply{Problem: problemOf(err)}
	}
	if reply.TimedOut = engine.timedOut; reply.Page != nil {
		reply.Printed = reply.Page.Printed()
	}
	return reply
}

// backstopped is the runner that ends a run at its timeout, and keeps what it has found by then.
type backstopped struct {
	watchdog Watchdog
	timedOut bool
}

func (b *backstopped) Execute(ctx context.Context, request runner.Request, goal runner.Goal, to runner.Receiver) error {
	request.Backstops = cmp.Or(request.Backstops, backstops) // The quiz has no flags to set them.
	b.watchdog.Arm(request.Backstops)
	defer b.watchdog.Disarm()
	// The collector works harder near the limit, so that garbage alone does not end a request.
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(request.Backstops.MemoryBytes / 4 * 3))
	limited, cancel := context.WithTimeout(ctx, request.Backstops.Wall)
	defer cancel()
	err := runner.InProcess{}.Execute(limited, request, goal, to)
	if _, isHalt := errors.AsType[*runner.Halt](err); isHalt && ctx.Err() == nil {
		b.timedOut = true
		return request.Backstops.OutOfTime()
	}
	return err
}
