package regex

import (
	"regexp/syntax"
	"strings"

	"github.com/dop251/goja"

	"evloop/engine/internal/js"
	"evloop/engine/internal/lazy"
)

// V8 backtracks, so a pattern such as /^(a+)+$/ can block a loop for seconds.
// This file counts the steps of that backtracking, without taking most of them.

// shortText is the length below which no pattern takes a noticeable time.
const shortText = 16

// Steps returns about how many steps a backtracking engine takes for a search, and how many matches it finds.
func (m *Methods) Steps(s Search) (steps float64, matches int) {
	if s.Text.Length() < shortText {
		return shortText, 1
	}
	flags := js.Get(s.pattern, "flags").String()
	start, repeats := s.extent(flags)
	program := m.program(pattern{js.Invoke(m.source, s.pattern).String(), flags})
	if program == nil {
		return float64(s.Text.Length() - start), 1
	}
	c := counter{program: program, text: s.Text, enteredAt: make([]int, len(program.Inst))}
	isAnchored := strings.Contains(flags, "y") && s.reach != all || program.StartCond()&syntax.EmptyBeginText != 0
	for ; start <= s.Text.Length(); start++ {
		end, matched := c.attempt(start)
		if matched {
			matches, start = matches+1, max(start, end-1)
		}
		if matched && !repeats || !matched && isAnchored {
			break
		}
	}
	return c.steps, matches
}

type pattern struct{ source, flags string }

// sharedPrograms holds those of short patterns for all runs. Long ones die with their realm.
var sharedPrograms lazy.Table[pattern, *syntax.Prog]

// program returns nil for a pattern that Go cannot read, such as one that repeats a part over a thousand times.
func (m *Methods) program(p pattern) *syntax.Prog {
	const short = 200
	if len(p.source) <= short {
		return sharedPrograms.Get(p, compile)
	}
	if _, ok := m.programs[p]; !ok {
		m.programs[p] = compile(p)
	}
	return m.programs[p]
}

func compile(p pattern) *syntax.Prog {
	mode := syntax.Perl
	if strings.Contains(p.flags, "i") {
		mode |= syntax.FoldCase
	}
	if strings.Contains(p.flags, "s") {
		mode |= syntax.DotNL
	}
	if strings.Contains(p.flags, "m") {
		mode &^= syntax.OneLine
	}
	// Go's simplifier would take the ambiguity out of (a|a)*, so each alternative has been made a group of its own.
	tree, err := syntax.Parse(inGoSyntax(p.source), mode)
	if err != nil {
		return nil
	}
	program, _ := syntax.Compile(tree.Simplify())
	return program
}

// inGoSyntax rewrites what Go lacks. A lookaround is tried in every way and then taken to hold, and a reference
// to a group matches nothing.
func inGoSyntax(source string) string {
	var text strings.Builder
	var closers []string
	for i, inClass := 0, false; i < len(source); i++ {
		switch rest := source[i:]; {
		case strings.HasPrefix(rest, `\u{`):
			text.WriteString(`\x`)
			i++
		case strings.HasPrefix(rest, `\u`) && len(rest) >= 6:
			text.WriteString(`\x{` + rest[2:6] + `}`)
			i += 5
		case strings.HasPrefix(rest, "[^]") && !inClass:
			text.WriteString(`[\s\S]`)
			i += 2
		case rest[0] == '\\' && len(rest) > 1:
			if i++; inClass || rest[1] < '1' || rest[1] > '9' {
				text.WriteString(rest[:2])
			} else {
				text.WriteString("()")
			}
		case inClass || rest[0] == '[':
			inClass = rest[0] != ']'
			text.WriteByte(rest[0])
		case rest[0] == '(':
			opener, closer := groupOpener(rest), ")"
			if strings.HasSuffix(opener, "=") || strings.HasSuffix(opener, "!") {
				text.WriteByte('(')
				closer = `)\b\B|)`
			}
			text.WriteByte('(')
			i, closers = i+len(opener)-1, append(closers, closer)
		case rest[0] == ')' && len(closers) > 0:
			text.WriteString(closers[len(closers)-1])
			closers = closers[:len(closers)-1]
		case rest[0] == '|':
			text.WriteString("|()")
		default:
			text.WriteByte(rest[0])
		}
	}
	return text.String()
}

// groupOpener returns the start of a group, such as "(", "(?:", "(?<!" or "(?<name>".
func groupOpener(group string) string {
	if !strings.HasPrefix(group, "(?") {
		return "("
	}
	return group[:strings.IndexAny(group, ":=!>")+1]
}

// fork is a place at which a search has two ways to go on.
type fork struct{ instruction, position int }

type openFork struct {
	fork
	stepsBefore  float64
	enteredAt    int
	triedTheRest bool
}

type counter struct {
	program *syntax.Prog
	text    goja.String
	steps   float64
	open    []openFork
	// enteredAt is, for each instruction, 1 more than the position of its innermost open fork. It ends loops that match nothing.
	enteredAt []int
	// failed holds the steps that the costlier forks took to fail. They would take as many again.
	failed map[fork]float64
}

const (
	worthRemembering = 64
	// mostOpenForks bounds the memory of counting. A greedy loop over more is taken to match.
	mostOpenForks = 1 << 20
)

func (c *counter) attempt(position int) (end int, matched bool) {
	for at := c.program.Start; ; {
		instruction, ok := &c.program.Inst[at], true
		c.steps++
		switch instruction.Op {
		case syntax.InstMatch:
			c.closeForks()
			return position, true
		case syntax.InstAlt, syntax.InstAltMatch:
			if len(c.open) == mostOpenForks {
				c.steps += float64(c.text.Length())
				c.closeForks()
				return c.text.Length(), true
			}
			ok = c.enter(fork{at, position})
		case syntax.InstEmptyWidth:
			ok = instruction.MatchEmptyWidth(c.character(position-1), c.character(position))
		case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
			ok = position < c.text.Length() && instruction.MatchRune(c.character(position))
			position++
		case syntax.InstFail:
			ok = false
		default:
		}
		if at = int(instruction.Out); !ok {
			next, ok := c.backtrack()
			if !ok {
				return 0, false
			}
			at, position = next.instruction, next.position
		}
	}
}

func (c *counter) character(position int) rune {
	if position < 0 || position >= c.text.Length() {
		return -1
	}
	return rune(c.text.CharAt(position))
}

func (c *counter) enter(f fork) bool {
	if steps, known := c.failed[f]; known || c.enteredAt[f.instruction] == f.position+1 {
		c.steps += steps
		return false
	}
	c.open = append(c.open, openFork{fork: f, stepsBefore: c.steps, enteredAt: c.enteredAt[f.instruction]})
	c.enteredAt[f.instruction] = f.position + 1
	return true
}

// backtrack returns the other way of the innermost fork that has one left.
func (c *counter) backtrack() (next fork, ok bool) {
	for ; len(c.open) > 0; c.open = c.open[:len(c.open)-1] {
		last := &c.open[len(c.open)-1]
		if !last.triedTheRest {
			last.triedTheRest = true
			return fork{int(c.program.Inst[last.instruction].Arg), last.position}, true
		}
		c.enteredAt[last.instruction] = last.enteredAt
		if steps := c.steps - last.stepsBefore; steps > worthRemembering {
			if c.failed == nil {
				c.failed = map[fork]float64{}
			}
			c.failed[last.fork] = steps
		}
	}
	return fork{}, false
}

func (c *counter) closeForks() {
	c.open = c.open[:0]
	clear(c.enteredAt)
}
