// Package quiz makes puzzles, grades their answers, and chooses what to ask next. It needs no terminal and no files,
// so the command and the playground share it.
//
// A puzzle is composed at random around a rule, and only the engine says what it prints. Each rule has the belief of
// someone who does not know it, as a change to the program that makes the belief true. Running the changed program
// shows that a puzzle turns on its rule, and which belief lies behind a wrong answer.
package quiz

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"evloop/cmd/evloop/internal/units"
)

// Level says how hard a puzzle is. The zero value leaves that open.
type Level int

// The levels.
const (
	Easy Level = iota + 1
	Medium
	Hard
)

// Levels lists their names, easiest first.
func Levels() []string { return []string{"easy", "medium", "hard"} }

// ParseLevel reads a level's name.
func ParseLevel(text string) (Level, error) {
	if i := slices.Index(Levels(), strings.ToLower(text)); i >= 0 {
		return Level(i + 1), nil
	}
	return 0, errors.New("there is no such level; use " + units.OneOf(Levels()))
}

func (l Level) String() string {
	if l == 0 {
		return ""
	}
	return Levels()[l-1]
}

// Rule is one fact about order, on which a puzzle can turn.
type Rule struct {
	Name, Topic string
	// Level is the first at which it is asked.
	Level  Level
	Lesson string
	// Belief is what someone thinks who does not know the rule. It follows the word "if".
	Belief string

	// hosts are the kinds on which it holds.
	hosts []string
	// core writes the statements that bring the rule into play.
	core func(*composer) []string
	// believed makes Belief true of a program.
	believed change
}

// Topic is a group of rules.
type Topic struct {
	Name, Summary string
	Rules         []*Rule
}

// The kinds of host.
const (
	commonJS      = "node-cjs"
	nodeModule    = "node-esm"
	browser       = "browser"
	browserModule = "browser-module"
)

var everyHost = []string{commonJS, nodeModule, browser, browserModule}

// Topics lists every rule, by topic.
var Topics = sync.OnceValue(func() []Topic {
	return []Topic{
		newTopic("timers", "setTimeout, and what runs between timers", everyHost, timerRules()),
		newTopic("promises", "executors, chains and the microtask queue", everyHost, promiseRules()),
		newTopic("async", "async functions and await", everyHost, asyncRules()),
		newTopic("errors", "rejections, catch and finally", everyHost, errorRules()),
		newTopic("combinators", "Promise.all, race and any", everyHost, combinatorRules()),
		newTopic("node", "nextTick, setImmediate, I/O, emitters and ES modules", []string{commonJS, nodeModule}, nodeRules()),
		newTopic("browser", "events, MutationObserver and frames", []string{browser, browserModule}, browserRules()),
	}
})

func newTopic(name, summary string, hosts []string, rules []*Rule) Topic {
	for _, rule := range rules {
		if rule.Topic = name; rule.hosts == nil {
			rule.hosts = hosts
		}
	}
	return Topic{name, summary, rules}
}

// TopicNames lists the names of Topics.
func TopicNames() (names []string) {
	for _, topic := range Topics() {
		names = append(names, topic.Name)
	}
	return names
}

// RuleNames lists the names of all rules.
func RuleNames() (names []string) {
	for _, rule := range rulesWhere(func(*Rule) bool { return true }) {
		names = append(names, rule.Name)
	}
	return names
}

// RuleNamed returns nil if there is no such rule.
func RuleNamed(name string) *Rule {
	if found := rulesWhere(func(r *Rule) bool { return r.Name == name }); found != nil {
		return found[0]
	}
	return nil
}

func rulesWhere(wanted func(*Rule) bool) (rules []*Rule) {
	for _, topic := range Topics() {
		for _, rule := range topic.Rules {
			if wanted(rule) {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

// kindsFor lists the rule's kinds of host that go by a name of --host, which may be "node" or empty.
func (r *Rule) kindsFor(name string) []string {
	return slices.DeleteFunc(slices.Clone(r.hosts), func(kind string) bool {
		return name != "" && kind != name && (name != "node" || !strings.HasPrefix(kind, "node-"))
	})
}

func (r *Rule) holdsOn(name string) bool { return len(r.kindsFor(name)) > 0 }
