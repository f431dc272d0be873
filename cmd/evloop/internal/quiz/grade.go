package quiz

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"evloop/cmd/evloop/internal/expect"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/engine"
)

// Resemblance says how far an answer follows from a belief.
type Resemblance int

// The resemblances, weakest first.
const (
	// Unrelated means that no belief accounts for the mistake, so it is put down to the puzzle's own rule.
	Unrelated Resemblance = iota
	// SamePair means that the belief, too, has the two lines of the first mistake the wrong way round.
	SamePair
	// SameMistake means that the belief leads to the answer up to and including its first mistake.
	SameMistake
	// SameAnswer means that it leads to the whole answer.
	SameAnswer
)

// Graded is what guess says of an answer, and the rule that the answer shows to be known or missed.
type Graded struct {
	oracle.Guess
	Rule        *Rule
	Resemblance Resemblance
	// GaveUp means that there was no answer. The guess is then that of the rule's belief, which shows where the trap is.
	GaveUp   bool
	believed []string
}

// IsRight reports whether the answer is what the puzzle prints.
func (g Graded) IsRight() bool { return g.Grade == oracle.Right }

var (
	runOfLabels = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([A-Za-z]\d*|[\s,>→-])+$`) })
	oneLabel    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[A-Za-z]\d*`) })
)

// answer reads lines as guess does, and also labels with nothing between them, as in "acb".
func (p *Puzzle) answer(lines []string) *expect.Answer {
	if typed := strings.Join(lines, " "); runOfLabels().MatchString(typed) && p.IsAttempt(typed) {
		lines = oneLabel().FindAllString(strings.ToUpper(typed), -1)
	}
	return p.found.Answer(lines)
}

// IsAttempt reports whether a typed line names only the puzzle's letters, and so is no slip of the hand or cry for help.
func (p *Puzzle) IsAttempt(line string) bool {
	words := oneLabel().FindAllString(strings.ToUpper(line), -1)
	return words != nil && !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(p.labels(), word[:1]) })
}

// Alphabet says which letters an attempt may have.
func (p *Puzzle) Alphabet() string {
	return "This puzzle has the letters A to " + letter(len(p.labels())-1) + "."
}

// WantsMore reports whether an answer is being given one label to a line, and is still too short.
func (p *Puzzle) WantsMore(lines []string) bool {
	return len(oneLabel().FindAllString(lines[0], 2)) == 1 && p.IsAttempt(lines[0]) && !p.answer(lines).Covers(&p.found.Outcomes[0])
}

// Grade grades an answer as guess does, and looks for the belief behind a wrong one. To give no lines is to give up.
func (p *Puzzle) Grade(ctx context.Context, ask oracle.Oracle, lines []string) (Graded, error) {
	if len(lines) == 0 {
		return p.giveUp(ctx, ask)
	}
	answer := p.answer(lines)
	guess, err := p.guess(ctx, ask, answer)
	g := Graded{Guess: guess, Rule: p.Rule}
	if err != nil || g.Grade != oracle.Wrong {
		return g, err
	}
	// Of beliefs that fit equally, the puzzle's own is the likeliest.
	for _, rule := range append([]*Rule{p.Rule}, rulesWhere(func(r *Rule) bool { return r != p.Rule && r.Level <= p.Level })...) {
		believed, err := p.printedIf(ctx, ask, rule)
		if err != nil {
			return g, err
		}
		if resemblance := p.resemblance(answer, g.Mistake, believed); resemblance > g.Resemblance {
			g.Rule, g.Resemblance = rule, resemblance
		}
	}
	return g, nil
}

func (p *Puzzle) guess(ctx context.Context, ask oracle.Oracle, answer *expect.Answer) (oracle.Guess, error) {
	g, err := ask.Guess(ctx, p.program().request(), p.found, answer)
	// Guess takes a line that is never printed for a wrong value. Here it is one only if it has the right letter.
	if g.Instead != nil && !strings.HasPrefix(g.Mistake.Guessed, g.Instead.First.Text[:1]) {
		g.Instead.Reasons = []engine.Rule{{Name: "leads-to-the-line", Text: `These steps lead to "` + g.Instead.First.Text + `", each queued by the one before.`}}
	}
	return g, err
}

func (p *Puzzle) giveUp(ctx context.Context, ask oracle.Oracle) (Graded, error) {
	guess, err := p.guess(ctx, ask, p.answer(p.Believed))
	return Graded{Guess: guess, Rule: p.Rule, GaveUp: true, believed: p.Believed}, err
}

func (p *Puzzle) resemblance(answer *expect.Answer, mistake expect.Mistake, believed []string) Resemblance {
	outcome := &engine.Outcome{Output: believed, Stdout: believed, Status: p.found.Outcomes[0].Status}
	switch {
	case believed == nil:
		return Unrelated
	case answer.Allows(outcome, expect.Rules{}):
		return SameAnswer
	case answer.FirstMistake(outcome, expect.Rules{}).Right > mistake.Right:
		return SameMistake
	case mistake.Index < 0:
		return Unrelated
	}
	early, late := slices.Index(believed, mistake.Guessed), slices.Index(believed, p.Output[mistake.Index])
	if early >= mistake.Right && early < late {
		return SamePair
	}
	return Unrelated
}

// Trap names the belief that leads to a wrong answer, or is empty if none does.
func (g Graded) Trap() string {
	switch {
	case g.GaveUp:
		return "This would print " + strings.Join(g.believed, " ") + " if " + g.Rule.Belief + "."
	case g.Resemblance == SameAnswer:
		return "Your answer would be right if " + g.Rule.Belief + "."
	case g.Resemblance == SameMistake && g.Mistake.Guessed == "":
		return "The output would end there if " + g.Rule.Belief + "."
	case g.Resemblance == SameMistake:
		return `"` + g.Mistake.Guessed + `" would come there if ` + g.Rule.Belief + "."
	}
	return ""
}

// Lesson states the rule, and makes no claim that it accounts for a mistake which it does not.
func (g Graded) Lesson() string {
	if g.Resemblance == Unrelated && !g.IsRight() && !g.GaveUp {
		return "The puzzle turns on this one. " + g.Rule.Lesson
	}
	return g.Rule.Lesson
}
