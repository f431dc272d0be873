package oracle_test

import (
	"context"
	"log"
	"os"

	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/runner"
	"evloop/engine"
)

// This answers and renders a snippet as run and why do, with no child process.
func Example() {
	ctx, ask := context.Background(), oracle.Oracle{Runner: runner.InProcess{}}
	entry := engine.Source{Path: "/quiz.js", Text: "setTimeout(() => console.log('timeout'));\nprocess.nextTick(() => console.log('tick'));"}
	request := runner.Request{Config: engine.Config{Entry: entry}, Bounds: engine.DefaultBounds()}
	options := render.Options{Stdout: os.Stdout, Name: "quiz.js", Entry: "quiz.js", Screen: render.Screen{Width: 80}}

	trace := render.Trace(options)
	found, err := ask.Judge(ctx, request, trace)
	if err == nil {
		err = trace.Conclude(found.Verdict)
	}
	if err != nil {
		log.Fatal(err)
	}

	why, err := ask.Why(ctx, request, "tick", "timeout")
	if err == nil {
		err = render.WhyText(options, why)
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// quiz.js on node-cjs@24 (no module syntax)
	//
	//  #  phase   queue     callback                     queued by   output
	//  1  main    script    quiz.js
	//  2  main    nextTick  nextTick callback, line 2    #1          tick
	//  3  timers  timer     setTimeout 0 (1 ms), line 1  #1          timeout
	//
	// Finished after 3 steps, at 9 ms, with exit code 0.
	//
	// Fixed: no other order is possible.
	// quiz.js on node-cjs@24 (no module syntax)
	//
	// "tick" (@1) is printed before "timeout" (@2).
	//
	//  #  phase   queue     towards "tick"              towards "timeout"
	//  1  main    script    quiz.js (leads to both)
	//  2  main    nextTick  nextTick callback, line 2
	//                         prints "tick"
	//  3  timers  timer                                 setTimeout 0 (1 ms), line 1
	//                                                     prints "timeout"
	//
	// Why:  After the script, Node runs every tick and microtask (#2) before the event
	//       loop starts, and #3 needs the loop's timers phase.
	//
	// Fixed: "timeout" cannot come first.
}
