package gojax

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/dop251/goja"

	"evloop/engine/internal/fingerprint"
)

// goja runs a program by calling the one method of each instruction. An interface of ours with the same shape lets an
// instruction of ours take the place of one, and call it. No position or frame changes, so code cannot tell.

// instruction has the layout of goja's interface.
type instruction interface{ exec(m *Machine) }

// Watcher is given the instructions of watched programs that matter, and must Run each.
type Watcher interface {
	Watch(in *Watched, m *Machine)
}

// Watched is an instruction of a watched program.
type Watched struct {
	Instruction
	// Site is the same whenever that file is compiled.
	Site      uint64
	InLibrary bool
	original  instruction
}

func (w *Watched) exec(m *Machine) {
	(*(*goja.AsyncContextTracker)(unsafe.Add(unsafe.Pointer(m.r), watcherOffset()))).(*watcherHolder).Watch(w, m)
}

// Run does what the instruction does.
func (m *Machine) Run(w *Watched) { w.original.exec(m) }

// watcherHolder takes the place of a hook for goja's own promises, which the engine has none of.
type watcherHolder struct {
	goja.AsyncContextTracker
	Watcher
}

var watcherOffset = sync.OnceValue(func() uintptr {
	checkMachine()
	hook := find[goja.AsyncContextTracker](reflect.TypeFor[goja.Runtime](), "asyncContextTracker")
	if !hook.exists {
		panic("goja's Runtime has another layout")
	}
	return hook.offset
})

// SetWatcher must come before a runtime runs a watched program.
func SetWatcher(runtime *goja.Runtime, watcher Watcher) {
	runtime.SetAsyncContextTracker(&watcherHolder{Watcher: watcher})
}

// Watch changes a program that has not run yet, and the functions in it. Name is that of its file.
func Watch(program *goja.Program, name string, isLibrary bool) {
	next := Watched{Site: fingerprint.MixText(0, name), InLibrary: isLibrary}
	replaceInstructions(reflect.ValueOf(program), func(own reflect.Value, original instruction) instruction {
		next.Instruction, next.original = describe(own), original
		if next.Site++; next.Operation == unwatched {
			return original
		}
		return new(next)
	})
}

// replaceInstructions goes through a program and the functions in it. Own is the value of an instruction's own type.
func replaceInstructions(program reflect.Value, replace func(own reflect.Value, original instruction) instruction) {
	if !program.IsValid() || program.IsNil() {
		return
	}
	private := program.Elem().FieldByName("code")
	code := *(*[]instruction)(private.Addr().UnsafePointer())
	for pc, original := range code {
		own := reflect.Indirect(private.Index(pc).Elem())
		if !own.IsValid() {
			continue
		}
		if own.Kind() == reflect.Struct {
			for _, name := range [...]string{"prg", "ctor", "initFields"} {
				replaceInstructions(own.FieldByName(name), replace)
			}
		}
		code[pc] = replace(own, original)
	}
}
