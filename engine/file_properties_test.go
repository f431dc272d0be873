package engine_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"evloop/engine"
)

var filePrograms = flag.Int("file-programs", 25, "how many random programs of overlapping file operations to try")

// fileCalls use the names X and Y, and the text T.
var fileCalls = []string{
	"P.readFile(X, 'utf8')", "callback('readFile', X, 'utf8')", "P.writeFile(X, T)", "callback('writeFile', X, T)",
	"P.appendFile(X, T)", "P.writeFile(X, T, { flag: 'wx' })", "P.unlink(X)", "P.rm(X)", "P.rename(X, Y)", "P.copyFile(X, Y)",
	"P.truncate(X, 1)", "P.stat(X).then((stats) => stats.size)", "P.readdir('d')", "P.mkdir('d/e', { recursive: true }).then(() => {})",
	"callback('write', fd, T)", "callback('read', fd, Buffer.alloc(2), 0, 2, null)",
	"fs.readFileSync(X, 'utf8')", "fs.readFileSync(X).length", "fs.writeFileSync(X, T)", "fs.existsSync(X)", "fs.unlinkSync(X)",
	"new Promise(setImmediate)",
}

const fileProgramStart = `const fs = require('fs'), P = fs.promises;
const callback = (name, ...args) => new Promise((end, fail) => fs[name](...args, (error, value) => (error ? fail(error) : end(value))));
async function chain(...calls) {
  const results = [];
  for (const call of calls) try { results.push(await call()); } catch (error) { results.push(error.code); }
  return results;
}
fs.mkdirSync('d');
fs.writeFileSync('d/a', 'old');
const fd = fs.openSync('d/a', 'r+'), content = (name) => fs.existsSync(name) && fs.readFileSync(name, 'utf8');
`

func randomFileProgram(random *rand.Rand) string {
	var chains []string
	for i := range 2 {
		var calls []string
		for j := range 1 + random.IntN(2) {
			x, y := "'d/a'", "'d/b'"
			if random.IntN(4) == 0 {
				x, y = y, x
			}
			text := "'" + strings.Repeat(string(rune('p'+2*i+j)), 1+random.IntN(5)) + "'"
			calls = append(calls, "() => "+strings.NewReplacer("X", x, "Y", y, "T", text).Replace(fileCalls[random.IntN(len(fileCalls))]))
		}
		chains = append(chains, "chain("+strings.Join(calls, ", ")+")")
	}
	return fileProgramStart + fmt.Sprintf(
		"Promise.all([%s]).then((all) => console.log(JSON.stringify([all, content('d/a'), content('d/b')]), fs.closeSync(fd)));", strings.Join(chains, ", "))
}

func TestOverlappingFileOperationsLoseNoOutcome(t *testing.T) {
	var searched, proved, racy int
	for seed := range uint64(*filePrograms) {
		random, bounds := rand.New(rand.NewPCG(seed, 0)), engine.DefaultBounds()
		host, config := nodeHost(t, []int{20, 24, 26}[seed%3]), snippet(randomFileProgram(random))
		bounds.MaxSchedules = 500
		found, proof := explorer(t, host, config).Explore(bounds), engine.Prove(host, config, bounds)
		var drawn []engine.Outcome
		for range 30 {
			drawn = append(drawn, engine.RunAtRandom(host, config, bounds.Jitter, random))
		}
		if lost := lacking(outcomeTexts(found.Outcomes), outcomeTexts(drawn)); found.Complete && len(lost) > 0 {
			t.Errorf("seed %d: the search lacks %q in\n%s", seed, lost, config.Entry.Text)
		}
		if lost := lacking(outcomeTexts(proof.Outcomes), outcomeTexts(append(drawn, found.Outcomes...))); proof.Complete && len(lost) > 0 {
			t.Errorf("seed %d: the loose runs lack %q in\n%s", seed, lost, config.Entry.Text)
		}
		for count, holds := range map[*int]bool{&searched: found.Complete, &proved: proof.Complete, &racy: len(found.Outcomes) > 1} {
			if holds {
				*count++
			}
		}
	}
	if all := *filePrograms; searched < all*3/4 || proved < all/2 || racy < all/4 {
		t.Errorf("of %d programs, only %d were searched to the end, %d proved and %d racy", all, searched, proved, racy)
	}
}
