package racy

import (
	"math/rand/v2"
	"slices"
	"strings"

	"evloop/scripts/internal/hazard"
)

// Target says what a program with hazards is for.
type Target struct {
	// Node is the major version.
	Node int
	// Light makes the heavy work a hundredth of its usual 1 to 30 ms.
	Light bool
}

// HazardProgram returns a program with heavy built-ins, random sources, clock branches or computed names.
// Only one of its scenes puts the order in doubt, since a verdict that one scene has spoilt says nothing of another.
func HazardProgram(seed uint64, target Target) string {
	w := hazardWriter{writer{random: rand.New(rand.NewPCG(seed, 4))}, target}
	w.text.WriteString(helpers + "const root = global;\n")
	switch n := w.random.IntN(24); {
	case n < 2:
		// Other tasks or made-up values would have a search repeat the work many times.
		w.inSequence(w.scene(workScenes, w.longWork()))
	case n < 4:
		w.amidTasks(w.mainScene())
	default:
		w.inSequence(w.withQuietScenes(w.mainScene())...)
	}
	return w.text.String()
}

type hazardWriter struct {
	writer
	target Target
}

func (w *hazardWriter) mainScene() string {
	kinds := slices.Concat(
		slices.Repeat([][]string{workScenes}, 7), slices.Repeat([][]string{clockScenes}, 5), slices.Repeat([][]string{steeredScenes}, 3),
		[][]string{timedWorkScenes, loadingScenes, loadingScenes, unsteeredScenes, unsteeredScenes, nameScenes},
	)
	return w.scene(hazard.Pick(w.random, kinds...), w.shortWork())
}

func (w *hazardWriter) amidTasks(scene string) {
	w.left = 2
	w.statement("")
	w.block(hazard.Pick(w.random, "setImmediate(() => {", "setTimeout(() => {", "fs.stat(__filename, () => {"), scene, "});")
	for w.left > 0 {
		w.statement("")
	}
}

// withQuietScenes adds some whose order is beyond doubt.
func (w *hazardWriter) withQuietScenes(scenes ...string) []string {
	for range w.random.IntN(3) {
		quiet := w.scene(hazard.Pick(w.random, nameScenes, nameScenes, nameScenes, unsteeredScenes), contest{})
		scenes = slices.Insert(scenes, w.random.IntN(len(scenes)+1), quiet)
	}
	return scenes
}

// inSequence starts each scene once the loop has run dry.
func (w *hazardWriter) inSequence(scenes ...string) {
	// The first line takes long to print, which would blur most of what follows.
	if w.random.IntN(8) > 0 {
		w.line("", "console.log('start');")
	}
	w.line("", "const scenes = [];")
	w.line("", "process.on('beforeExit', () => scenes.length > 0 && setImmediate(scenes.shift()));")
	w.block("{", scenes[0], "}")
	for _, later := range scenes[1:] {
		w.block("scenes.push(() => {", later, "});")
	}
}

func (w *hazardWriter) block(opening, body, closing string) {
	w.line("", "%s\n  %s\n%s", opening, strings.ReplaceAll(strings.TrimSpace(body), "\n", "\n  "), closing)
}
