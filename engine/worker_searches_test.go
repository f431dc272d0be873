package engine_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"evloop/engine"
)

// workerPrograms each set a message against something else that a loop can be waiting for.
var workerPrograms = map[string]string{
	"a timer":      `setTimeout(() => console.log('timer'), 40); start('say(1); say(2)')`,
	"an immediate": `start('say(1); say(2)').on('message', (n) => setImmediate(() => console.log('after', n)))`,
	"a log":        `start('say(1); console.log("log"); say(2)')`,
	"the exit":     `start('say(1); say(2)').on('message', async (n) => console.log('then', await n)); for (const end = Date.now() + 100; Date.now() < end; );`,
	"a worker":     `start('say(1); say(2)'); start('say(3)')`,
	"the pool":     `start('say(1); say(2)').once('message', () => require('fs').stat('.', () => console.log('stat')))`,
	"terminate":    `const w = start('say(1); setTimeout(say, 1, 2)').once('message', () => w.terminate()).on('exit', console.log)`,
	"a reply":      `start('setTimeout(say, 1, "timer"); parentPort.once("message", say); say(1)').once('message', function () { this.postMessage(2) })`,
}

const workerPrelude = `function start(code) {
  const head = 'const { parentPort } = require("worker_threads"); const say = (text) => parentPort.postMessage(text);';
  return new (require('worker_threads').Worker)(head + code, { eval: true }).on('message', console.log);
}
`

func TestSearchesAcrossWorkersAreSoundAndKeepTheirOutcomesUnreduced(t *testing.T) {
	for name, program := range workerPrograms {
		t.Run("a message against "+name, func(t *testing.T) {
			t.Parallel()
			host, config, bounds := nodeHost(t, 24), snippet(workerPrelude+program), engine.Bounds{}
			found := explorer(t, host, config).Explore(bounds)
			listed := orders(found.Outcomes...)
			if !found.Complete || len(listed) < 2 {
				t.Fatalf("want a complete search of a race, got %q %s", listed, found.Reason)
			}
			if unreduced := engine.ExploreUnreduced(host, config, bounds); !unreduced.Complete || !slices.Equal(orders(unreduced.Outcomes...), listed) {
				t.Errorf("with reductions %q\nwithout %q %s", listed, orders(unreduced.Outcomes...), unreduced.Reason)
			}
			random := rand.New(rand.NewPCG(1, 2))
			for range 15 {
				if seen := orders(engine.RunAtRandom(host, config, 0, random))[0]; !slices.Contains(listed, seen) {
					t.Fatalf("%q is not among %q", seen, listed)
				}
			}
		})
	}
}
