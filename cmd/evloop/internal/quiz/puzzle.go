package quiz

import (
	"context"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/runner"
	"evloop/engine"
)

// Recipe is all that decides a puzzle.
type Recipe struct {
	Seed  uint64
	Rule  *Rule
	Level Level
	// Host names one of the rule's kinds.
	Host hosts.Spec
}

// Command is the command line that asks this puzzle first.
func (r Recipe) Command() string {
	return fmt.Sprintf("evloop quiz --seed=%d --rule=%s --level=%s --host=%s", r.Seed, r.Rule.Name, r.Level, r.Host)
}

// random differs by rule and level, so that one seed does not give them all the same company.
func (r Recipe) random() *rand.Rand {
	stream := fnv.New64a()
	fmt.Fprint(stream, r.Rule.Name, r.Level)
	return rand.New(rand.NewPCG(r.Seed, stream.Sum64()))
}

// Setting says in words where the puzzle runs.
func (r Recipe) Setting() string {
	switch r.Host.Name {
	case commonJS:
		return "in Node " + r.Host.Version + ", as a CommonJS script"
	case nodeModule:
		return "in Node " + r.Host.Version + ", as an ES module"
	}
	where := map[string]string{"": "in a browser", "chromium": "in Chromium", "firefox": "in Firefox"}[r.Host.Version]
	if r.Host.Name == browserModule {
		return where + ", as a module"
	}
	return where
}

// Puzzle is a snippet whose order the engine has proved fixed.
type Puzzle struct {
	Recipe
	Source string
	// Output is what it prints, and Believed what it would print if the rule's belief were true. They differ.
	Output, Believed []string

	found oracle.Findings
}

const (
	// mostDrafts is far more than any rule needs.
	mostDrafts = 2000
	// leastMargin is the stall that a puzzle's order must survive.
	leastMargin = gap * time.Millisecond * 9 / 10
	// mostSchedules is enough to prove a puzzle. A draft that needs more is not worth the wait.
	mostSchedules = 64
)

// Make composes drafts until one is a good puzzle.
func Make(ctx context.Context, ask oracle.Oracle, recipe Recipe) (Puzzle, error) {
	random := recipe.random()
	for range mostDrafts {
		p := Puzzle{Recipe: recipe, Source: compose(random, recipe.Rule, recipe.Level, recipe.Host.Name)}
		good, err := p.vet(ctx, ask)
		if ctx.Err() != nil {
			return Puzzle{}, ctx.Err()
		}
		if good || err != nil {
			return p, err
		}
	}
	return Puzzle{}, fmt.Errorf("no puzzle on %s could be proved for %s; this is a bug in evloop", recipe.Rule.Name, recipe.Host)
}

// vet has the engine answer a draft, and reports whether that is short, turns on its rule and on no harder one, and is fixed.
func (p *Puzzle) vet(ctx context.Context, ask oracle.Oracle) (good bool, err error) {
	limit := sizes[p.Level]
	if !p.fits(limit) {
		return false, nil
	}
	if p.Output, err = p.program().printed(ctx, ask); err != nil {
		return false, err
	}
	if count := len(p.Output); count < limit.leastPrinted-1 || count > limit.mostPrinted || p.readsFromTheTop() {
		return false, nil
	}
	if p.Believed, err = p.printedIf(ctx, ask, p.Rule); p.Believed == nil {
		return false, err
	}
	for _, harder := range rulesWhere(func(r *Rule) bool { return r.Level > p.Level }) {
		if other, err := p.printedIf(ctx, ask, harder); other != nil || err != nil {
			return false, err
		}
	}
	if p.found, err = ask.Solve(ctx, p.program().request(), runner.QuietSearch); err != nil {
		return false, err
	}
	verdict := p.found.Verdict
	return p.found.Complete && verdict.Certainty == engine.Fixed && (verdict.Breach == nil || verdict.Breach.Stall >= leastMargin), nil
}

func (p *Puzzle) fits(limit size) bool {
	const widest = 76
	lines := strings.Split(strings.TrimSuffix(p.Source, "\n"), "\n")
	isPoor := func(line string) bool { return len(line) > widest || strings.HasPrefix(line, strings.Repeat("  ", 4)) }
	return len(lines) <= limit.mostLines && !slices.ContainsFunc(lines, isPoor)
}

// readsFromTheTop reports whether someone who only copies the labels would be right.
func (p *Puzzle) readsFromTheTop() bool { return slices.Equal(p.Output, p.labels()) }

func (p *Puzzle) labels() (letters []string) {
	for i := 0; strings.Contains(p.Source, "'"+letter(i)+"'"); i++ {
		letters = append(letters, letter(i))
	}
	return letters
}

// Choices are lines to build an answer from. They take in lines that are never printed, so they give nothing away.
func (p *Puzzle) Choices() []string {
	choices := slices.Concat(p.Output, p.Believed)
	var numbers []string
	for _, line := range choices {
		if len(line) > 1 {
			numbers = append(numbers, line[1:])
		}
	}
	for _, name := range p.labels() {
		hasNumber := func(line string) bool { return len(line) > 1 && line[:1] == name }
		if !slices.ContainsFunc(choices, hasNumber) {
			choices = append(choices, name)
			continue
		}
		for _, number := range numbers {
			choices = append(choices, name+number)
		}
	}
	slices.Sort(choices)
	return slices.Compact(choices)
}

// FileName is the name under which the puzzle is run.
func (p *Puzzle) FileName() string { return fileNameFor(p.Host) }

func fileNameFor(host hosts.Spec) string {
	if isModule(host.Name) {
		return "puzzle.mjs"
	}
	return "puzzle.js"
}

// File is the source with a comment that names the host, for the other commands.
func (p *Puzzle) File() string { return "// evloop: --host=" + p.Host.String() + "\n" + p.Source }

func (p *Puzzle) program() program { return program{p.Source, p.Host} }

// printedIf returns what the puzzle would print if a rule's belief were true, or nil if that makes no difference.
func (p *Puzzle) printedIf(ctx context.Context, ask oracle.Oracle, rule *Rule) ([]string, error) {
	if !rule.holdsOn(p.Host.Name) {
		return nil, nil
	}
	changed := rule.believed(p.program())
	if changed == p.program() {
		return nil, nil
	}
	lines, err := changed.printed(ctx, ask)
	if err != nil || slices.Equal(lines, p.Output) {
		return nil, err
	}
	return lines, nil
}

func (p program) request() runner.Request {
	return runner.Request{
		Host:   hosts.Request{Spec: p.host, Origin: "the puzzle's host"},
		Config: engine.Config{Entry: engine.Source{Path: "/quiz/" + fileNameFor(p.host), Text: p.source}},
		Bounds: engine.Bounds{Jitter: engine.DefaultBounds().Jitter, MaxSchedules: mostSchedules},
	}
}

// printed returns the lines of the typical run, or nil if that has anything but labels, such as an uncaught error.
func (p program) printed(ctx context.Context, ask oracle.Oracle) ([]string, error) {
	text, err := ask.Printed(ctx, p.request())
	if err != nil || !onlyLabels().MatchString(text) {
		return nil, err
	}
	return strings.Fields(text), nil
}

var onlyLabels = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([A-Z]\d*\n)+$`) })
