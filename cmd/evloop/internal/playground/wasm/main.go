//go:build js && wasm

// Wasm is the playground's engine. It adds the function answer to the worker's object evloop, and calls its arm and disarm.
package main

import (
	"context"
	"encoding/json"
	"runtime/debug"
	"syscall/js"

	"evloop/cmd/evloop/internal/playground"
	"evloop/cmd/evloop/internal/runner"
)

type worker struct{ js.Value }

func (w worker) Arm(limits runner.Backstops) {
	w.Call("arm", limits.Wall.Milliseconds(), limits.MemoryBytes)
}

func (w worker) Disarm() { w.Call("disarm") }

func (w worker) answer(_ js.Value, args []js.Value) any {
	var request playground.Request
	if err := json.Unmarshal([]byte(args[0].String()), &request); err != nil {
		panic(err)
	}
	reply, err := json.Marshal(playground.Answer(context.Background(), request, w))
	if err != nil {
		panic(err)
	}
	return string(reply)
}

func main() {
	// These are the command's terms. Go's default would collect every few runs of a search.
	debug.SetGCPercent(400)
	debug.SetMaxStack(256 << 20)
	w := worker{js.Global().Get("evloop")}
	w.Set("answer", js.FuncOf(w.answer))
	select {}
}
