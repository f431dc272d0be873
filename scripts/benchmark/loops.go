package main

import (
	"fmt"
	"strings"
)

var loops = []struct {
	name, code string
	// target, if set, bounds the time as a multiple of Node's, for the versions that start with against.
	target  float64
	against string
}{
	{name: "An empty loop to 1e8", code: `for (let n = 0; n < 1e8; n++); console.log('done')`, target: 10},
	{name: "A sum of square roots to 1e8", code: `let s = 0; for (let n = 0; n < 1e8; n++) s += Math.sqrt(n); console.log(s)`},
	{name: "The 42nd Fibonacci number, by recursion", code: `const f = (n) => (n < 2 ? n : f(n - 1) + f(n - 2)); console.log(f(42))`},
	{name: "The primes below 2e6, by trial division", code: `
		function isPrime(n) { for (let d = 2; d * d <= n; d++) if (n % d === 0) return false; return true }
		let found = 0; for (let n = 2; n < 2e6; n++) if (isPrime(n)) found++; console.log(found)`},
	{name: "A sum to 5e9 in a worker", target: 1.5, against: "v24.", code: `
		const code = "let s = 0; for (let n = 0; n < 5e9; n++) s += n; require('worker_threads').parentPort.postMessage(s)";
		new (require('worker_threads').Worker)(code, { eval: true }).on('message', console.log)`},
}

func measureLoops(folder string, t *table) error {
	t.begin("A heavy loop", "evloop", "Node", "Times Node's wall time")
	for _, loop := range loops {
		file, err := write(folder, "loop.js", loop.code)
		if err != nil {
			return err
		}
		ours, err := run(*evloop, "run", "--format=plain", "--timeout=600s", file)
		if err != nil {
			return err
		}
		theirs, err := run(*node, file)
		if err != nil {
			return err
		}
		if ours.output != theirs.output {
			return fmt.Errorf("%s: evloop printed %q, and Node %q", loop.name, ours.output, theirs.output)
		}
		figure := number(ratio(ours.wall, theirs.wall))
		if loop.target > 0 && strings.HasPrefix(nodeVersion, loop.against) {
			figure = t.atMost(ratio(ours.wall, theirs.wall), loop.target)
		}
		t.row(loop.name, ours.String(), theirs.String(), figure)
	}
	return nil
}
