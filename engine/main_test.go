package engine_test

import (
	"runtime/debug"
	"testing"
)

// TestMain saves the third of the time that thousands of short runs would spend collecting a small heap.
func TestMain(m *testing.M) {
	debug.SetGCPercent(1000)
	debug.SetMemoryLimit(2 << 30)
	m.Run()
}
