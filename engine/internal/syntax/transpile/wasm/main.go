//go:build js && wasm

// Wasm is esbuild for the playground: it takes a transpile.Job as JSON, and returns the result likewise.
package main

import (
	"encoding/json"
	"syscall/js"

	"evloop/engine/internal/syntax/transpile"
)

func main() {
	js.Global().Get("evloop").Set("esbuild", js.FuncOf(func(_ js.Value, args []js.Value) any {
		var job transpile.Job
		if err := json.Unmarshal([]byte(args[0].String()), &job); err != nil {
			panic(err)
		}
		result, err := json.Marshal(transpile.Do(job))
		if err != nil {
			panic(err)
		}
		return string(result)
	}))
	select {}
}
