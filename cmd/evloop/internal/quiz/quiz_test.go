package quiz

import (
	"slices"
	"strings"
	"testing"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/runner"
	"evloop/engine"
)

var ask = oracle.Oracle{Runner: runner.InProcess{}}

func next(t *testing.T, s *Sitting) Question {
	t.Helper()
	q, err := s.Next(t.Context(), ask)
	if err != nil {
		t.Fatal(err)
	}
	return q
}

func grade(t *testing.T, p Puzzle, lines ...string) Graded {
	t.Helper()
	g, err := p.Grade(t.Context(), ask, lines)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestEveryRuleHasAFixedPuzzleThatCatchesItsBelief(t *testing.T) {
	for i, name := range RuleNames() {
		t.Run(name, func(t *testing.T) {
			rule := RuleNamed(name)
			host := hosts.Spec{Name: rule.hosts[i%len(rule.hosts)]}
			q := next(t, &Sitting{Syllabus: Syllabus{Rules: list(name), Level: rule.Level, Host: host}, Seed: 1})
			request := q.program().request()
			request.Bounds = engine.DefaultBounds()
			found, err := ask.Explore(t.Context(), request)
			if err != nil || found.Verdict.Certainty != engine.Fixed || !slices.Equal(found.Outcomes[0].Output, q.Output) {
				t.Fatalf("%v is not fixed (%v):\n%s", q.Output, err, q.Source)
			}
			if !grade(t, q.Puzzle, q.Output...).IsRight() {
				t.Errorf("%v is not graded right:\n%s", q.Output, q.Source)
			}
			g := grade(t, q.Puzzle, q.Believed...)
			if g.Grade != oracle.Wrong || g.Rule != rule || g.Resemblance != SameAnswer {
				t.Errorf("%v is %s, and put down to %s (%d):\n%s", q.Believed, g.Grade, g.Rule.Name, g.Resemblance, q.Source)
			}
			for _, line := range slices.Concat(q.Output, q.Believed) {
				if !slices.Contains(q.Choices(), line) {
					t.Errorf("%s is not among the choices %v", line, q.Choices())
				}
			}
		})
	}
}

// A draft that crashes would only be dropped, so nothing else would notice a slip in a core.
func TestDraftsPrintOnlyTheirLabels(t *testing.T) {
	for i, name := range RuleNames() {
		rule := RuleNamed(name)
		for seed := range uint64(4) {
			recipe := Recipe{seed, rule, Hard, hosts.Spec{Name: rule.hosts[i%len(rule.hosts)]}}
			draft := program{compose(recipe.random(), rule, Hard, recipe.Host.Name), recipe.Host}
			if lines, err := draft.printed(t.Context(), ask); lines == nil {
				t.Errorf("a draft on %s fails (%v):\n%s", name, err, draft.source)
			}
		}
	}
}

func proved(t *testing.T, rule, source string) (Puzzle, bool) {
	t.Helper()
	p := Puzzle{Recipe: Recipe{Rule: RuleNamed(rule), Level: RuleNamed(rule).Level, Host: hosts.Spec{Name: commonJS, Version: "24"}}, Source: source}
	good, err := p.vet(t.Context(), ask)
	if err != nil {
		t.Fatal(err)
	}
	return p, good
}

const basics = `setTimeout(() => console.log('A'), 0);
Promise.resolve().then(() => console.log('B'));
console.log('C');
`

func TestPoorDraftsAreDropped(t *testing.T) {
	if _, good := proved(t, "microtasks-first", basics); !good {
		t.Fatal("the good draft is dropped")
	}
	for fault, source := range map[string]string{
		"a race":          basics + "setImmediate(() => console.log('D'));\n",
		"a narrow margin": "setTimeout(() => console.log('D'), 20);\n" + basics,
		"a harder rule":   basics + "queueMicrotask(() => queueMicrotask(() => console.log('D')));\n",
		"no trap":         "queueMicrotask(() => console.log('A'));\nsetTimeout(() => console.log('B'), 0);\nconsole.log('C');\n",
		"a crash":         basics + "setTimeout(() => missing(), 100);\n",
		"too many lines":  basics + strings.Repeat("\n", 20),
	} {
		if _, good := proved(t, "microtasks-first", source); good {
			t.Errorf("a draft with %s is kept", fault)
		}
	}
}

func TestAMistakeIsPutDownToTheBeliefBehindIt(t *testing.T) {
	p, _ := proved(t, "microtasks-first", basics)
	for _, each := range []struct {
		answer, rule string
		resemblance  Resemblance
	}{
		{"c a b", "microtasks-first", SameAnswer},
		{"acb", "zero-delay", SameAnswer},
		{"B -> C -> A", "then-waits", SameAnswer},
		{"b, a, c", "then-waits", SameMistake},
		{"c b", "microtasks-first", Unrelated},
	} {
		if g := grade(t, p, each.answer); g.IsRight() || g.Rule.Name != each.rule || g.Resemblance != each.resemblance {
			t.Errorf("%q is %s, and put down to %s (%d)", each.answer, g.Grade, g.Rule.Name, g.Resemblance)
		}
	}
}

func TestARecipeGivesItsPuzzleAgain(t *testing.T) {
	s := &Sitting{Seed: 11, Count: UsualCount, Syllabus: Syllabus{Topics: list("promises", "node")}}
	for range 4 {
		q := next(t, s)
		again := next(t, &Sitting{Seed: q.Seed, Syllabus: Syllabus{Rules: list(q.Rule.Name), Level: q.Level, Host: q.Host}})
		if again.Source != q.Source {
			t.Errorf("%s gives\n%s\nand not\n%s", q.Command(), again.Source, q.Source)
		}
		s.Record(q, grade(t, q.Puzzle, q.Output...))
	}
}

// sit answers by a script of r for right and w for wrong, and returns the questions.
func sit(t *testing.T, s *Sitting, script string) (asked []Question) {
	t.Helper()
	for _, how := range script {
		if s.IsOver() {
			t.Fatalf("the sitting is over after %d answers", len(asked))
		}
		q := next(t, s)
		lines := q.Output
		if how == 'w' {
			lines = q.Believed
		}
		s.Record(q, grade(t, q.Puzzle, lines...))
		asked = append(asked, q)
	}
	return asked
}

var inNode = Syllabus{Host: hosts.Spec{Name: commonJS}}

func TestAMissedRuleReturnsAfterAnotherPuzzle(t *testing.T) {
	s := &Sitting{Syllabus: inNode, Count: 3}
	asked := sit(t, s, "wrrr")
	missed, back := asked[0], asked[2]
	if asked[1].IsReturn || asked[1].Rule == missed.Rule || !back.IsReturn || back.Rule != missed.Rule || back.Source == missed.Source {
		t.Errorf("the sitting went %+v", s.Results)
	}
	if summary := s.Summary(); !s.IsOver() || summary.Right != 3 || len(summary.Open) != 0 || !slices.Equal(summary.Mended, []*Rule{missed.Rule}) {
		t.Errorf("the summary is %+v", summary)
	}
}

func TestReturnsEnd(t *testing.T) {
	s := &Sitting{Syllabus: inNode, Count: 1}
	asked := sit(t, s, "www")
	if want := "evloop quiz --rule=" + asked[0].Rule.Name + " --host=node-cjs"; !s.IsOver() || s.Summary().Command != want {
		t.Errorf("the summary is %+v", s.Summary())
	}
}

func TestAnOpenLevelFollowsTheAnswers(t *testing.T) {
	var levels []Level
	for _, q := range sit(t, &Sitting{Syllabus: inNode, Seed: 3, Count: UsualCount}, "rrrrrrwwrr") {
		if !q.IsReturn {
			levels = append(levels, q.Level)
		}
	}
	if want := []Level{Easy, Easy, Easy, Medium, Medium, Medium, Hard, Hard, Medium}; !slices.Equal(levels, want) {
		t.Errorf("the levels are %v, want %v", levels, want)
	}
}

func TestEveryTopicHasEveryLevelOnItsHosts(t *testing.T) {
	for _, topic := range Topics() {
		for _, kind := range everyHost {
			s := Sitting{Syllabus: Syllabus{Topics: list(topic.Name), Host: hosts.Spec{Name: kind}}}
			rules, err := s.rules()
			for level := Easy; level <= Hard && err == nil; level++ {
				if len(s.suited(rules, level)) == 0 {
					t.Errorf("%s has no %s rule on %s", topic.Name, level, kind)
				}
			}
		}
	}
}
