package generate

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"evloop/scripts/internal/hazard"
)

// grammar lists the ways of writing each symbol.
type grammar map[string][]*rule

// rule is one way of writing a symbol. Its text may hold:
//
//	$symbol  a symbol of the grammar, one of the bodies, $label for a string that is new each time,
//	         $presence for a test of whether a built-in exists, or $work for statements that compute a result
//	#kind    a new variable, which the statements after this one can use
//	@kind    a variable in scope; without one the rule does not apply
//	~name    the name as a string, spelled so that the text does not contain it
type rule struct {
	weight int
	text   string
	needs  ability
	// since is the first Node version to which the rule applies.
	since int
}

var (
	placeholder = regexp.MustCompile(`[$#@~]\w+`)
	terminal    = regexp.MustCompile(`\$(label|delay|presence|work|random|clock)\b`)
)

const (
	// Past maxDepth or maxRules, only rules that end the recursion are chosen.
	maxDepth = 9
	maxRules = 220
	// workTakes is short, since a program may repeat its work many times.
	workTakes = 50 * time.Microsecond
)

type writer struct {
	random  *rand.Rand
	target  Target
	grammar grammar
	names   int
	// spent counts the rules chosen in the current scene.
	spent int
	used  map[*rule]bool
}

func (w *writer) expand(text string, s *scope) string {
	var out strings.Builder
	var declared []variable
	end := 0
	for _, at := range placeholder.FindAllStringIndex(text, -1) {
		out.WriteString(text[end:at[0]])
		end = at[1]
		switch name := text[at[0]+1 : end]; text[at[0]] {
		case '#':
			// One rule declares one variable of a kind, however often it names it.
			i := slices.IndexFunc(declared, func(v variable) bool { return v.kind == name })
			if i < 0 {
				i, declared = len(declared), append(declared, variable{name, w.newName(name)})
			}
			out.WriteString(declared[i].name)
		case '@':
			out.WriteString(hazard.Pick(w.random, s.named(name)...))
		case '~':
			out.WriteString(hazard.Spelling(w.random, name))
		default:
			out.WriteString(strings.ReplaceAll(w.symbol(name, s), "\n", "\n"+indentation(text[:at[0]])))
		}
	}
	s.variables = slices.Concat(s.variables, declared)
	return out.String() + text[end:]
}

// indentation is that of the last line of text.
func indentation(text string) string {
	line := text[strings.LastIndexByte(text, '\n')+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " "))]
}

func (w *writer) newName(prefix string) string {
	w.names++
	return prefix + strconv.Itoa(w.names)
}

func (w *writer) symbol(name string, s *scope) string {
	switch name {
	case "label":
		return "'" + w.newName("a") + "'"
	case "presence":
		return hazard.Presence(w.random)
	case "work":
		work := hazard.NewWork(w.random, w.target.Node, workTakes)
		return work.SetUp + "\n" + work.Run
	}
	if b, ok := bodies[name]; ok {
		inner := s.enter(b)
		if b.scene {
			inner.depth, w.spent = 0, 0
		}
		return w.expand(b.text, &inner)
	}
	chosen := w.choose(w.grammar[name], s)
	w.used[chosen] = true
	w.spent++
	s.depth++
	defer func() { s.depth-- }()
	return w.expand(chosen.text, s)
}

func (w *writer) choose(rules []*rule, s *scope) *rule {
	rules = slices.DeleteFunc(slices.Clone(rules), func(r *rule) bool { return !w.applies(r, s) })
	if w.spent > maxRules || s.depth > 2+w.random.IntN(maxDepth-2) {
		if leaves := slices.DeleteFunc(slices.Clone(rules), (*rule).recurses); len(leaves) > 0 {
			rules = leaves
		}
	}
	total := 0
	for _, r := range rules {
		total += r.weight
	}
	i := 0
	for ticket := w.random.IntN(total); ticket >= rules[i].weight; i++ {
		ticket -= rules[i].weight
	}
	return rules[i]
}

func (w *writer) applies(r *rule, s *scope) bool {
	if w.target.Node < r.since || s.can&r.needs != r.needs {
		return false
	}
	for _, after := range strings.Split(r.text, "@")[1:] {
		if s.named(placeholder.FindString("@" + after)[1:]) == nil {
			return false
		}
	}
	return true
}

func (r *rule) recurses() bool {
	return strings.Count(r.text, "$") > len(terminal.FindAllString(r.text, -1))
}
