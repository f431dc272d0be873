package engine_test

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"testing"

	"evloop/engine"
	"evloop/hostnode"
)

//go:embed testdata/proofs/races.txt
var rareRaces string

const withShorthands = `const fs = require('fs'), log = console.log, done = () => {}, io = (then) => fs.stat('.', then);
const stat = () => new Promise((resolve) => io(() => resolve())), last = (then) => setTimeout(then, 900);
`

// endings gives what each outcome prints, and any exit code but 0.
func endings(found engine.Exploration) (all []string) {
	for _, outcome := range found.Outcomes {
		words := slices.Clone(outcome.Stdout)
		if outcome.Exit != 0 {
			words = append(words, fmt.Sprint("exit ", outcome.Exit))
		}
		all = append(all, "<"+strings.Join(words, " ")+">")
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func checkRace(t *testing.T, host engine.Host, code, want string) {
	t.Helper()
	if exact := engine.ExploreUnreduced(host, snippet(code), engine.DefaultBounds()); strings.Join(endings(exact), " ") != want {
		t.Errorf("%s: the exact search gives %s, %q; want %s", code, endings(exact), exact.Reason, want)
	}
	proof := engine.Prove(host, snippet(code), engine.DefaultBounds())
	for ending := range strings.SplitSeq(strings.ReplaceAll(want, "> <", ">\n<"), "\n") {
		if proof.Complete && !slices.Contains(endings(proof), ending) {
			t.Errorf("%s: a proof gives %s, which lacks %s", code, endings(proof), ending)
		}
	}
}

func TestAProofHasEveryOutcomeOrIsGivenUp(t *testing.T) {
	for line := range strings.Lines(rareRaces) {
		if code, want, isCase := strings.Cut(strings.TrimSpace(line), " ▸ "); isCase {
			checkRace(t, nodeHost(t, 24), withShorthands+code, want)
		}
	}
}

func TestEverydayCallsLeaveNoConflict(t *testing.T) {
	for _, job := range []string{
		"performance.now(); crypto.randomUUID(); process.env.A",
		"const timer = setTimeout(done, 5000).unref(); timer.refresh().hasRef(); clearTimeout(timer); AbortSignal.timeout(5000)",
		"Buffer.concat([Buffer.from('a'), Buffer.from('6162', 'hex')]).subarray(1).toString('base64'); Buffer.from('abcd').readUInt32BE(0)",
		"require('crypto').createHash('md5').update(Buffer.from('a')).digest(); new TextDecoder().decode(Buffer.from('a'))",
		"structuredClone({ url: new URL('http://a/').href }); new AbortController().abort(); require('assert').deepEqual([1], [1])",
		"require('./m.js')",
		"const { gzip, gunzip } = require('zlib'), { promisify } = require('util'); await promisify(gunzip)(await promisify(gzip)('a'))",
	} {
		code := withShorthands + "fs.writeFileSync('m.js', ''); require('./m.js');" +
			"Promise.all(Array.from({ length: 20 }, async () => { await stat(); " + job + " })).then(() => log('end'))"
		// The first run only finds out how late an event can be.
		if found := engine.Prove(nodeHost(t, 24), snippet(code), engine.DefaultBounds()); !found.Complete || found.Schedules > 2 || !slices.Equal(endings(found), []string{"<end>"}) {
			t.Errorf("%s: %s in %d runs, %q", job, endings(found), found.Schedules, found.Reason)
		}
	}
}

func TestAProofAllowsForATopLevelAwaitThatMayNotEnd(t *testing.T) {
	host, err := hostnode.New(hostnode.ESModule, 24)
	if err != nil {
		t.Fatal(err)
	}
	checkRace(t, host, "import fs from 'fs'; fs.stat('.', () => {}); await new Promise((end) => setTimeout(end, 2).unref())", "<> <exit 13>")
}

func TestAMadeUpValueThatOnlyOneOfManyOrdersUsesIsNoticed(t *testing.T) {
	// The value reaches a only if the timers run backwards. One of the two constants is the value that the seed gives.
	for constant := range 2 {
		code := fmt.Sprintf("let a, b, c, d, e, f = Math.floor(Math.random() * 1000) %% 2; a = b = c = d = e = %d\n", constant)
		for i, step := range []string{"a = b", "b = c", "c = d", "d = e", "e = f"} {
			code += fmt.Sprintf("setTimeout(() => { %s }, %d) // evloop: takes 1ms..40ms\n", step, 10+i)
		}
		code += "setTimeout(() => console.log(a === 1), 100)"
		if found := engine.ExploreUnreduced(nodeHost(t, 24), snippet(code), engine.DefaultBounds()); found.Complete || !strings.Contains(found.Reason, "random value") {
			t.Errorf("with %d: %s, %q", constant, endings(found), found.Reason)
		}
	}
}

func TestAMadeUpValueThatEqualsAConstantByChanceIsNoticedInAnyOrder(t *testing.T) {
	// One of the two constants is the value that the seed gives.
	for constant := range 2 {
		code := fmt.Sprintf("%slet x; io(() => x = Math.random() * 2 | 0); io(() => x = %d); last(() => log(x === 1))", withShorthands, constant)
		for _, explore := range []func(engine.Host, engine.Config, engine.Bounds) engine.Exploration{engine.ExploreUnreduced, engine.Prove} {
			if found := explore(nodeHost(t, 24), snippet(code), engine.DefaultBounds()); found.Complete || !strings.Contains(found.Reason, "random value") {
				t.Errorf("with %d: %s, %q", constant, endings(found), found.Reason)
			}
		}
	}
}
