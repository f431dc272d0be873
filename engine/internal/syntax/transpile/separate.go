//go:build playground

package transpile

import (
	"encoding/json"
	"syscall/js"
)

// Do has the playground's worker pass the job on to the module that the folder wasm builds.
func Do(job Job) (result Result) {
	question, err := json.Marshal(job)
	if err == nil {
		err = json.Unmarshal([]byte(js.Global().Get("evloop").Call("transpile", string(question)).String()), &result)
	}
	if err != nil {
		panic(err)
	}
	return result
}
