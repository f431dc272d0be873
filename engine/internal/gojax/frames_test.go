package gojax

import (
	"testing"

	"github.com/dop251/goja"
)

func TestFramesAreGojasWithTheirReceivers(t *testing.T) {
	runtime := goja.New()
	var frames []Frame
	var gojas []goja.StackFrame
	if err := runtime.Set("look", func() { frames, gojas = Frames(runtime, 10), runtime.CaptureCallStack(0, nil)[1:] }); err != nil {
		t.Fatal(err)
	}
	generator, err := runtime.RunString(`function Made() { receiver.method() }
		var receiver = { method() { 'use strict'; look() }, *waits() { yield } }, waiting = receiver.waits();
		new Made(); waiting.next(); waiting`)
	if err != nil || len(frames) != 3 || len(gojas) != 3 {
		t.Fatalf("%v, with %d frames", err, len(frames))
	}
	for i, frame := range frames {
		if frame.StackFrame != gojas[i] || frame.IsNew != (i == 1) {
			t.Errorf("frame %d is %+v", i, frame)
		}
	}
	receiver := runtime.Get("receiver")
	if frames[0].This != receiver || IsSloppy(frames[0].Function) || !IsSloppy(frames[1].Function) {
		t.Errorf("got %+v", frames)
	}
	if frame := Suspended(generator.(*goja.Object)); frame.FuncName() != "waits" || frame.This != receiver || frame.Position().Line != 2 {
		t.Errorf("the generator's frame is %+v", frame)
	}
}
