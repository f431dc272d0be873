package quiz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/units"
)

// Syllabus says what a sitting is about. What is empty is left open.
type Syllabus struct {
	// Topics and Rules add up.
	Topics, Rules []string
	// Level, if open, follows how the learner does.
	Level Level
	Host  hosts.Spec
}

// rules lists what may be asked, or says why there is nothing.
func (s Syllabus) rules() ([]*Rule, error) {
	for _, topic := range s.Topics {
		if !slices.Contains(TopicNames(), topic) {
			return nil, fmt.Errorf("there is no topic %q; use %s", topic, units.OneOf(TopicNames()))
		}
	}
	for _, name := range s.Rules {
		if RuleNamed(name) == nil {
			return nil, fmt.Errorf("there is no rule %q; use %s", name, units.OneOf(RuleNames()))
		}
	}
	if s.Host.Version == "10" {
		return nil, errors.New("the quiz teaches the present rules, and Node 10 has others; use version 18 or later")
	}
	chosen := rulesWhere(func(r *Rule) bool {
		return len(s.Topics)+len(s.Rules) == 0 || slices.Contains(s.Topics, r.Topic) || slices.Contains(s.Rules, r.Name)
	})
	possible := slices.DeleteFunc(slices.Clone(chosen), func(r *Rule) bool { return !r.holdsOn(s.Host.Name) })
	if len(possible) == 0 {
		kinds := slices.DeleteFunc(slices.Clone(everyHost), func(kind string) bool {
			return !slices.ContainsFunc(chosen, func(r *Rule) bool { return r.holdsOn(kind) })
		})
		return nil, fmt.Errorf("the host %s has no puzzles on %s; use the host %s",
			s.Host, units.OneOf(slices.Concat(s.Topics, s.Rules)), units.OneOf(kinds))
	}
	return possible, nil
}

// Result is how one puzzle went.
type Result struct {
	// Asked is the puzzle's rule, and Missed the one that a wrong answer was put down to.
	Asked  string `json:"asked"`
	Missed string `json:"missed,omitempty"`
	// IsReturn means that it was asked because its rule had been missed.
	IsReturn bool   `json:"isReturn,omitempty"`
	Source   string `json:"source"`
}

// Sitting is a series of puzzles. It is plain data, and what comes next follows from that alone.
type Sitting struct {
	Syllabus
	Seed uint64
	// Count is how many puzzles are asked, apart from those that return to a missed rule.
	Count   int
	Results []Result
}

const (
	// UsualCount is the length of a sitting.
	UsualCount = 10
	// mostSeeds keeps a seed short enough to type.
	mostSeeds = 999_999
	// mostReturns is how often a sitting goes back to one rule.
	mostReturns = 2
	// rightToClimb is how many right answers in a row raise an open level.
	rightToClimb = 3
)

// FreshSeed returns a random seed with which an open level starts at Easy.
func FreshSeed() uint64 { return rand.Uint64N(mostSeeds/uint64(Hard)) * uint64(Hard) }

// Question is a puzzle in its sitting.
type Question struct {
	Puzzle
	// Title does not name the rule, which would be a hint.
	Title             string
	IsFirst, IsReturn bool
}

// IsOver reports whether nothing is left to ask.
func (s *Sitting) IsOver() bool { return s.hasAskedAll() && s.dueReturn() == nil }

func (s *Sitting) asked() int {
	return s.count(func(r Result) bool { return !r.IsReturn })
}

func (s *Sitting) hasAskedAll() bool { return s.asked() >= s.Count }

func (s *Sitting) count(counts func(Result) bool) (n int) {
	for _, result := range s.Results {
		if counts(result) {
			n++
		}
	}
	return n
}

// Next makes the next question: on a missed rule if one is due, and otherwise on one that has been asked least.
func (s *Sitting) Next(ctx context.Context, ask oracle.Oracle) (q Question, err error) {
	rules, err := s.rules()
	if err != nil {
		return q, err
	}
	random := rand.New(rand.NewPCG(s.Seed, uint64(len(s.Results))))
	recipe := Recipe{Seed: s.Seed, Rule: s.dueReturn(), Level: s.Level}
	q = Question{Title: "Back to a rule that you missed", IsFirst: len(s.Results) == 0, IsReturn: recipe.Rule != nil}
	if !q.IsReturn {
		q.Title, recipe.Level = fmt.Sprintf("Puzzle %d of %d", s.asked()+1, s.Count), s.level()
		candidates := s.leastAsked(s.suited(rules, recipe.Level))
		recipe.Rule = candidates[random.IntN(len(candidates))]
	}
	recipe.Level, recipe.Host = max(recipe.Level, recipe.Rule.Level), s.hostFor(recipe.Rule, random)

	// A long sitting on one rule may use up the small puzzles, and must then repeat one.
	const mostTries = 5
	for range mostTries {
		if !q.IsFirst {
			recipe.Seed = random.Uint64N(mostSeeds)
		}
		q.Puzzle, err = Make(ctx, ask, recipe)
		if err != nil || !slices.ContainsFunc(s.Results, func(r Result) bool { return r.Source == q.Source }) {
			break
		}
	}
	return q, err
}

// Record notes how a question went.
func (s *Sitting) Record(q Question, g Graded) {
	result := Result{Asked: q.Rule.Name, IsReturn: q.IsReturn, Source: q.Source}
	if !g.IsRight() {
		result.Missed = g.Rule.Name
	}
	s.Results = append(s.Results, result)
}

// level starts where the seed says, so that seeds alone give puzzles of every level.
func (s *Sitting) level() Level {
	level, streak := Easy+Level(s.Seed%uint64(Hard)), 0
	for _, result := range s.Results {
		switch {
		case result.IsReturn:
		case result.Missed != "" && streak < 0:
			level, streak = max(level-1, Easy), 0
		case result.Missed != "":
			streak = -1
		case streak == rightToClimb-1:
			level, streak = min(level+1, Hard), 0
		default:
			streak = max(streak, 0) + 1
		}
	}
	return cmp.Or(s.Level, level)
}

// suited keeps the rules that were asked for by name, and those of a level. If that has few, it adds those of the next easier one.
func (s *Sitting) suited(rules []*Rule, level Level) []*Rule {
	const few = 2
	within := func(easiest Level) []*Rule {
		return slices.DeleteFunc(slices.Clone(rules), func(r *Rule) bool {
			return (r.Level < easiest || r.Level > level) && !slices.Contains(s.Rules, r.Name)
		})
	}
	if own := within(level); len(own) >= few {
		return own
	}
	return within(level - 1)
}

func (s *Sitting) leastAsked(rules []*Rule) []*Rule {
	times := func(rule *Rule) int { return s.count(func(r Result) bool { return r.Asked == rule.Name }) }
	least := times(slices.MinFunc(rules, func(a, b *Rule) int { return times(a) - times(b) }))
	return slices.DeleteFunc(rules, func(rule *Rule) bool { return times(rule) > least })
}

// hostFor takes a module only where the rule or the syllabus calls for one.
func (s *Sitting) hostFor(rule *Rule, random *rand.Rand) hosts.Spec {
	kinds := rule.kindsFor(s.Host.Name)
	if scripts := slices.DeleteFunc(slices.Clone(kinds), isModule); len(scripts) > 0 {
		kinds = scripts
	}
	kind := kinds[random.IntN(len(kinds))]
	all := hosts.All()
	usual := all[slices.IndexFunc(all, func(k hosts.Kind) bool { return k.Name == kind })].Default
	return hosts.Spec{Name: kind, Version: cmp.Or(s.Host.Version, usual)}
}

func isModule(kind string) bool { return kind == nodeModule || kind == browserModule }

// dueReturn lets a new puzzle come before each return while there are any, so that the rule must be recalled.
func (s *Sitting) dueReturn() *Rule {
	for _, rule := range s.Summary().Open {
		returns := s.count(func(r Result) bool { return r.IsReturn && r.Asked == rule.Name })
		last := s.Results[len(s.Results)-1]
		isTooSoon := last.Missed == rule.Name || last.IsReturn
		if returns < mostReturns && (!isTooSoon || s.hasAskedAll()) {
			return rule
		}
	}
	return nil
}

// Summary is how a sitting has gone so far.
type Summary struct {
	Answered, Right int
	// Open are the rules that were missed, longest ago first. One moves to Mended when a later puzzle on it is answered rightly.
	Open, Mended []*Rule
	// Command is the command line that practises the open rules.
	Command string
}

// Score is a sentence, or empty before the first answer.
func (s Summary) Score() string {
	if s.Answered == 0 {
		return ""
	}
	return fmt.Sprintf("You got %d of %d right.", s.Right, s.Answered)
}

// Summary sums up the results.
func (s *Sitting) Summary() Summary {
	summary := Summary{Answered: len(s.Results), Right: s.count(func(r Result) bool { return r.Missed == "" })}
	for _, result := range s.Results {
		rule := RuleNamed(cmp.Or(result.Missed, result.Asked))
		isIt := func(r *Rule) bool { return r == rule }
		if result.Missed != "" {
			summary.Open, summary.Mended = append(slices.DeleteFunc(summary.Open, isIt), rule), slices.DeleteFunc(summary.Mended, isIt)
		} else if slices.Contains(summary.Open, rule) {
			summary.Open, summary.Mended = slices.DeleteFunc(summary.Open, isIt), append(summary.Mended, rule)
		}
	}
	var names []string
	for _, rule := range summary.Open {
		names = append(names, rule.Name)
	}
	if names != nil {
		if summary.Command = "evloop quiz --rule=" + strings.Join(names, ","); s.Host.Name != "" {
			summary.Command += " --host=" + s.Host.String()
		}
	}
	return summary
}
