package hostnode

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"evloop/engine"
	"evloop/engine/surface"
	"evloop/hostnode/internal/builtins"
)

// hostWith is a Host that calls a function of the test in place of Main.
type hostWith struct {
	*Host
	main func(*thread) error
}

func (h hostWith) Main(agent *engine.Agent, config engine.Config) error {
	return h.main((&machine{profile: h.profile, config: config}).newThread(agent, nil))
}

func runToEnd(t *thread) error { return t.runEntry() }

// runOnThread returns all that was written, to either stream.
func runOnThread(tb testing.TB, major int, code string, main func(*thread) error) (string, engine.Result) {
	tb.Helper()
	host, err := New(CommonJS, major)
	if err != nil {
		tb.Fatal(err)
	}
	var output strings.Builder
	config := engine.Config{Entry: engine.Source{Path: "/snippet/main.js", Text: code}}
	result, err := engine.Run(hostWith{host, main}, config, func(event engine.Event) {
		if event.Output != nil {
			output.WriteString(event.Output.Text)
		}
	})
	if err != nil {
		tb.Fatal(err)
	}
	return output.String(), result
}

func TestUnmodelledAPIsAreRefusedByNameAtFirstUse(t *testing.T) {
	for _, test := range []struct{ setUp, use, name string }{
		{"const Compression = CompressionStream", "new Compression('gzip')", "CompressionStream"},
		{"const Socket = WebSocket", "new Socket('/')", "WebSocket"},
		{"const { navigator } = globalThis", "navigator.language", "navigator.language"},
		{"const { spawn } = require('node:child_process')", "spawn('true')", "child_process.spawn"},
		{"const tls = require('tls')", "tls.DEFAULT_MIN_VERSION", "tls.DEFAULT_MIN_VERSION"},
		{"const dgram = require('dgram')", "console.log(dgram)", "dgram._createSocketHandle"},
		{"const vm = require('vm')", "vm.runInNewContext('1')", "vm.runInNewContext"},
		{"const vm = require('vm')", "vm.runInThisContext('1', { timeout: 5 })", "the timeout option of vm"},
		{"const { run } = require('node:test')", "run()", "node:test.run"},
		{"const { setPriority } = require('os')", "setPriority(1)", "os.setPriority"},
		{"const { parseArgs } = require('util')", "parseArgs({})", "util.parseArgs"},
		{"const { createHook } = require('async_hooks')", "createHook({})", "async_hooks.createHook"},
		{"const { stdin } = process", "stdin.on('data', () => {})", "process.stdin.on"},
		{"const { stderr } = process", "stderr.cork()", "process.stderr.cork"},
		{"const { versions } = process", "versions.openssl", "process.versions.openssl"},
		{"const { markResourceTiming } = performance", "markResourceTiming()", "performance.markResourceTiming"},
		{"const { lookup } = require('dns')", "lookup('example.com', () => {})", "a lookup of example.com"},
		{"const { parse } = require('url')", "parse('mailto:me')", "url.parse of this kind of URL"},
		{"const { kill, pid } = process", "kill(pid)", "a signal that its own process does not listen for"},
		{"const { nextTick } = process", "console.log(process)", "printing the whole process object"},
		{"const listener = () => {}", "process.on('multipleResolves', listener)", "the 'multipleResolves' event of process"},
	} {
		t.Run(test.name, func(t *testing.T) {
			code := fmt.Sprintf("%s; console.log('before');\ntry { %s } catch { console.log('caught') } finally { console.log('finally') }", test.setUp, test.use)
			output, result := runOnThread(t, 24, code, runToEnd)
			want := "line 2: evloop does not model " + test.name
			if output != "before\n" || result.Status != engine.Refused || result.Cause != want {
				t.Errorf("printed %q and ended %s with %q, want a refusal with %q", output, result.Status, result.Cause, want)
			}
		})
	}
}

func TestReplacedEmitDoesNotSwallowACrash(t *testing.T) {
	_, result := runOnThread(t, 24, "process.emit = () => false; throw new Error('lost')", runToEnd)
	if result.Status != engine.Refused || !strings.Contains(result.Cause, "replaced process.emit") {
		t.Errorf("ended %s with %q", result.Status, result.Cause)
	}
}

func TestEveryRecordedMemberHasItsType(t *testing.T) {
	types := map[surface.Kind]string{surface.Function: "function", surface.Object: "object", surface.Undefined: "undefined"}
	for _, major := range Versions(CommonJS) {
		var code strings.Builder
		code.WriteString("const check = (name, value, type) => typeof value === type || console.log(name, typeof value);\n")
		checkMembers := func(object string, shape surface.Shape) {
			fmt.Fprintf(&code, "check(%q, %s, %q);\n", shape.Name, object, types[shape.Kind])
			for _, member := range shape.Members() {
				if member.Kind != surface.Primitive {
					fmt.Fprintf(&code, "check(%q, %s[%q], %q);\n", shape.Name+"."+member.Name, object, member.Name, types[member.Kind])
				}
			}
		}
		release := builtins.Release(major)
		for _, name := range release.ModuleNames() {
			// The console is the engine's.
			if shape, _ := release.Module(name); name != "console" {
				checkMembers(fmt.Sprintf("require(%q)", name), shape)
			}
		}
		globals, _ := release.Object("globalThis")
		checkMembers("global", globals)
		if output, result := runOnThread(t, major, code.String(), runToEnd); output != "" || result.Status != engine.Finished {
			t.Errorf("Node %d ended %s (%s) with these wrong:\n%s", major, result.Status, result.Cause, output)
		}
	}
}

type forbiddenLibraries struct{ t *testing.T }

func (f forbiddenLibraries) Open(name string) (fs.File, error) {
	f.t.Errorf("loaded %s", name)
	return scripts.Open(name)
}

func TestPlainPuzzleLoadsNoLibrary(t *testing.T) {
	code := "setTimeout(() => console.log(3)); Promise.resolve(2).then(console.log); process.nextTick(console.log, 1)"
	output, _ := runOnThread(t, 24, code, func(thread *thread) error {
		thread.agent.Hooks.Scripts = forbiddenLibraries{t}
		return runToEnd(thread)
	})
	if output != "1\n2\n3\n" {
		t.Errorf("printed %q", output)
	}
}

func TestWarningsAreWordedAsInNode(t *testing.T) {
	const code = "process.emitWarning('old', 'DeprecationWarning', 'DEP1'); process.emitWarning('next', { detail: 'more' })"
	const first, second = "(node:4242) [DEP1] DeprecationWarning: old\n", "(node:4242) Warning: next\nmore\n"
	for major, want := range map[int]string{
		10: first + second,
		24: first + "(Use `node --trace-deprecation ...` to show where the warning was created)\n" + second,
	} {
		if output, _ := runOnThread(t, major, code, runToEnd); output != want {
			t.Errorf("Node %d wrote %q, want %q", major, output, want)
		}
	}
}

// BenchmarkInstallGlobals includes the rest of newThread. Its baseline is an agent with no host.
func BenchmarkInstallGlobals(b *testing.B) {
	host, _ := New(CommonJS, DefaultVersion)
	for name, host := range map[string]engine.Host{"baseline": bareHost{host}, "thread": hostWith{host, func(*thread) error { return nil }}} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := engine.Run(host, engine.Config{}, func(engine.Event) {}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

type bareHost struct{ *Host }

func (bareHost) Main(*engine.Agent, engine.Config) error { return nil }
