package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// stepsPerPuzzle counts the script itself.
const stepsPerPuzzle = 10

// schedulers each take one step to run what stands for %s. Together they cannot race.
var schedulers = []string{
	"setTimeout(() => { %s }, 0);",
	"Promise.resolve().then(() => { %s });",
	"queueMicrotask(() => { %s });",
	"process.nextTick(() => { %s });",
	"(async () => { await null; %s })();",
}

// puzzle is a tree of callbacks, each of which prints its own label. Only the script sets timers.
func puzzle(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	children := make([][]int, stepsPerPuzzle)
	for step := 1; step < stepsPerPuzzle; step++ {
		parent := random.IntN(step) * random.IntN(2)
		children[parent] = append(children[parent], step)
	}
	var body func(step int) []string
	body = func(step int) []string {
		statements := []string{fmt.Sprintf("console.log('puzzle %d step %d');", seed, step)}
		choices := schedulers[min(step, 1):]
		for _, child := range children[step] {
			statements = append(statements, fmt.Sprintf(choices[random.IntN(len(choices))], strings.Join(body(child), " ")))
		}
		return statements
	}
	return strings.Join(body(0), "\n") + "\n"
}
