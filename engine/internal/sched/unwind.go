package sched

import "runtime"

// Unwind matters only in WebAssembly, where Go has no preemption and runs on the browser's small stack. A turn of Go's
// scheduler lets a deadline fire, and empties that stack: the goroutine's frames come back one by one as they return.
func Unwind() {
	if runtime.GOARCH == "wasm" {
		runtime.Gosched()
	}
}
