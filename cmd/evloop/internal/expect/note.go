package expect

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"evloop/engine"
)

// Note is an answer beside a statement: what that prints or throws. The order marks of a snippet make one note together.
// It is held to outcomes whose Prints are filled in.
type Note struct {
	statement
	Scope Scope
	// text is the value as it is written, and value its place in the file.
	text  string
	value Span
	// margin is what each further line begins with, if it has one for each value.
	margin string
	// result is set if the text may be a calculation. It is the last step, and resultAt its place.
	result   string
	resultAt Span
	// readings are the texts that it may mean, with more or less of what follows taken for a remark.
	readings []string
	// afterLabel is what follows a first word that may only say what is printed.
	afterLabel string
	// lists are the readings without the words that may join several values.
	lists []string
	// isWords means that it has nothing of a literal, and may as well be a remark.
	isWords bool
	// throws means that it tells of an error. errorName is empty if it does not say which.
	throws    bool
	errorName string
	// isProbed means that the statement can be put in a try block, and isOutermost that nothing encloses it.
	isProbed, isOutermost bool
	marks                 []mark
	// file is the snippet's name in a stack.
	file string
}

// Scope says what a note is about, where its place leaves that open. It holds if it does either way, and fails in the first.
type Scope int

// The scopes.
const (
	Statement Scope = iota
	StatementOrWhole
	WholeOrStatement
)

// IsBeside reports whether an answer is, first of all, about single statements.
func (a *Answer) IsBeside(rules Rules) bool {
	return a.Note != nil && a.Note.Scope != WholeOrStatement && !a.isWholeOnly(rules)
}

// isWholeOnly keeps a snippet's one "// Output:" to its strict meaning.
func (a *Answer) isWholeOnly(rules Rules) bool {
	return rules.Strict && a.Confidence == Declared && a.Note.Scope != Statement
}

// IsOrder reports whether the note is order marks.
func (n *Note) IsOrder() bool { return n.marks != nil }

// IsTentative reports whether it takes a run to tell the note from a remark: it is a bare word, or beside a call that may print nothing.
func (n *Note) IsTentative() bool { return n.isWords || !n.prints && !n.throws && !n.IsOrder() }

// Foresees reports whether the note tells of an error of some name, and not just of any.
func (n *Note) Foresees(name string) bool {
	return n.throws && (n.errorName == name || name == "ReferenceError" && slices.ContainsFunc(n.readings, isUndefinedName))
}

func isUndefinedName(text string) bool { return strings.Contains(text, "not defined") }

// TellsOfErrorOn reports whether the note says that a line fails, and whether that may be with an error of some name.
func (n *Note) TellsOfErrorOn(line int, name string) (tells, fits bool) {
	return n.throws && n.hasLine(line), n.names(name)
}

// made reports whether a write is the statement's own or, if it only calls other code, that code's.
func (s statement) made(p engine.Print) bool {
	if s.prints {
		return len(p.Callers) > 0 && s.hasLine(p.Callers[0])
	}
	return slices.ContainsFunc(p.Callers, s.hasLine)
}

func (s statement) hasLine(line int) bool { return s.first <= line && line <= s.last }

// conduct is what a statement did in one run.
type conduct struct {
	// values are what it printed, and thrown the errors that it threw.
	values, thrown []string
	// within is what was printed by the functions that a printing statement called.
	within []string
	// returned means that it is known to have run to its end, and isMadeUp that a value is not a real one.
	returned, isMadeUp bool
}

func (n *Note) conductIn(outcome *engine.Outcome) (c conduct) {
	for _, p := range outcome.Prints {
		switch line, thrown, probed := readProbe(p); {
		case probed && line != n.last:
		case probed && thrown == "":
			c.returned = true
		case probed:
			c.thrown = append(c.thrown, thrown)
		case p.Report:
			// An error that is thrown later, by a callback or a promise, has lost the statement from its stack.
			thrown, mayBeLate := uncaughtIn(p.Text), n.throws && (c.returned && n.isOutermost || !n.isProbed)
			if thrown != "" && c.thrown == nil && (n.isInStack(p.Text) || mayBeLate && n.names(thrown)) {
				c.thrown = []string{thrown}
			}
		case n.made(p):
			lines := Lines(p.Text)
			c.values = append(c.values, strings.Join(slices.DeleteFunc(slices.Clone(lines), IsStackFrame), "\n"))
			for i, line := range lines {
				c.isMadeUp = c.isMadeUp || slices.Contains(outcome.Approximate, p.After+i) && !IsStackFrame(line)
			}
		case slices.ContainsFunc(p.Callers, n.hasLine):
			c.within = append(c.within, strings.TrimSuffix(p.Text, "\n"))
		}
	}
	return c
}

// Lines splits what was written.
func Lines(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

var uncaughtLine = pattern(`(?m)^(?:Uncaught (?:\(in promise\) )?(.+)|\s*\^+\n\n?(.+)|\[?(\w*Error\b.*))`)

// uncaughtIn returns the first line of the error in a host's report, or "" if that is about something else.
func uncaughtIn(report string) string {
	match := uncaughtLine().FindStringSubmatch(report)
	if match == nil {
		return ""
	}
	return match[1] + match[2] + match[3]
}

func (n *Note) isInStack(report string) bool {
	place := regexp.MustCompile(regexp.QuoteMeta(n.file) + `:(\d+)`)
	return slices.ContainsFunc(place.FindAllStringSubmatch(strings.NewReplacer("%5B", "[", "%5D", "]").Replace(report), -1), func(match []string) bool {
		line, err := strconv.Atoi(match[1])
		return err == nil && n.hasLine(line)
	})
}

func (n *Note) names(thrown string) bool {
	return n.errorName == "" || n.errorName == "Error" || strings.HasPrefix(thrown, n.errorName)
}

// holds is true of a statement that does not run, as long as the note can be about nothing else.
func (n *Note) holds(outcome *engine.Outcome, words *Vocabulary) bool {
	if n.IsOrder() {
		return n.marksHold(outcome)
	}
	c := n.conductIn(outcome)
	if c.values == nil && c.thrown == nil {
		return !c.returned && n.Scope != WholeOrStatement
	}
	if n.throws && c.thrown != nil {
		return slices.ContainsFunc(c.thrown, func(thrown string) bool { return n.tellsOf(thrown, words) })
	}
	values := slices.Concat(c.values, c.thrown)
	if n.throws && len(values) == 1 && printedError().MatchString(values[0]) && n.tellsOf(values[0], words) {
		return true
	}
	compare := comparison{words: words}
	isAll := func(part string) bool {
		return part != "" && len(values) == 1 && (compare.same(part, values) || n.alerts && compare.sameTerms(flattened(termsOf(part)), values))
	}
	switch {
	case isAll(n.result), isAll(n.afterLabel),
		len(values) > 1 && slices.ContainsFunc(n.lists, func(list string) bool { return compare.same(list, values) }),
		c.within != nil && (n.spells(c.within, words) || n.spells(slices.Concat(c.within, values), words)):
		return true
	}
	// The comment beside a call may pick out one of the things that it prints.
	if !n.prints && len(values) <= mostTerms && slices.ContainsFunc(values, func(value string) bool { return n.spells([]string{value}, words) }) {
		return true
	}
	// A statement that prints the same each time needs its value only once.
	return n.spells(values, words) || len(values) > 1 && len(slices.Compact(slices.Clone(values))) == 1 && n.spells(values[:1], words)
}

// tellsOf compares the message only where the snippet has it, and the note gives one.
func (n *Note) tellsOf(thrown string, words *Vocabulary) bool {
	_, message, _ := strings.Cut(thrown, ": ")
	message, _, _ = strings.Cut(message, "\n")
	_, written, hasMessage := strings.Cut(n.text, "Error: ")
	isOwn := hasMessage && words.hasMessage(message)
	return n.names(thrown) && (!isOwn || slices.ContainsFunc(words.cuts(written), func(end int) bool {
		return comparison{words: words}.same(written[:end], []string{message})
	}))
}

var functionSource = pattern(`^(?:async )?(?:function|class)\b.*[({]`)

var escaped = pattern(`(?:\\u[[:xdigit:]]{4})+|\\[nt"\\]`)

// unescape reads the escapes that JavaScript shares with JSON.
func unescape(text string) string {
	return escaped().ReplaceAllStringFunc(text, func(sequence string) (plain string) {
		_ = json.Unmarshal([]byte(`"`+sequence+`"`), &plain) // The pattern admits only what is valid.
		return plain
	})
}

func (n *Note) spells(values []string, words *Vocabulary) bool {
	unlabelled := make([]string, len(values))
	for i, value := range values {
		unlabelled[i] = strings.TrimPrefix(value, n.label)
	}
	c := comparison{words: words}
	return slices.ContainsFunc(n.readings, func(text string) bool {
		terms := termsOf(text)
		return c.sameTerms(terms, values) || n.label != "" && !n.isConstant && c.sameTerms(terms, unlabelled) ||
			(n.alerts || !n.prints || len(values) > 1) && c.sameTerms(flattened(terms), values) ||
			len(values) == 1 && len(terms) > 1 && slices.EqualFunc(terms, flattened(termsOf(values[0])), c.sameTerm) ||
			len(values) == 1 && functionSource().MatchString(values[0]) && functionSource().MatchString(text) ||
			strings.Contains(text, `\`) && c.same(unescape(text), values)
	})
}

// Obstacle is what keeps a note from being judged, whatever it says.
type Obstacle int

// The obstacles.
const (
	None Obstacle = iota
	// Silent is a statement that prints nothing, or does not run.
	Silent
	// MadeUp is a value that differs from run to run.
	MadeUp
	// Opaque is a value that printing loses, as "[object Object]" does, and of which the note says more.
	Opaque
	// Remark is a word or two that the snippet lacks, beside a statement that prints another kind of thing.
	Remark
)

// ObstacleIn looks at one outcome.
func (n *Note) ObstacleIn(outcome *engine.Outcome) Obstacle {
	if n.IsOrder() {
		if len(n.placesOf(outcome)) < min(2, len(n.marks)) {
			return Silent
		}
		return None
	}
	c := n.conductIn(outcome)
	isOpaque := func(value string) bool {
		return strings.Contains(value, "[object ") && !objectTag().MatchString(n.text)
	}
	switch {
	case c.values == nil && (c.thrown == nil && !c.returned || !n.prints && !n.throws):
		return Silent
	case slices.ContainsFunc(c.values, func(value string) bool { return strings.Contains(value, "\ufffd") }):
		return Opaque
	case c.isMadeUp:
		return MadeUp
	case n.isWords && !n.hasShapeOf(c.values):
		return Remark
	case !n.throws && slices.ContainsFunc(c.values, isOpaque) && (strings.ContainsAny(n.text, "{<") || !isPrimitive(n.text)):
		return Opaque
	}
	return None
}

// hasShapeOf reports whether the note could be a mistake for what is printed: "Bob" for "Ann", but not "works" for "true".
func (n *Note) hasShapeOf(values []string) bool {
	shapeOf := func(text string) (shape string) {
		for _, word := range wordsIn(text) {
			switch first := []rune(word)[0]; {
			case isNumeric(word) || keywords[strings.ToLower(word)]:
				shape += "0"
			case unicode.IsUpper(first):
				shape += "A"
			default:
				shape += "a"
			}
		}
		return shape
	}
	shapes := map[string]bool{shapeOf(strings.Join(values, " ")): true}
	for _, value := range values {
		shapes[shapeOf(value)], shapes[shapeOf(strings.TrimPrefix(value, n.label))] = true, true
	}
	return slices.ContainsFunc(slices.Concat(n.readings, n.lists, []string{cmp.Or(n.afterLabel, n.text)}), func(text string) bool { return shapes[shapeOf(text)] })
}

var objectTag = pattern(`\[\w+ [A-Z]`)

func isPrimitive(text string) bool {
	words := wordsIn(text)
	return len(words) == 0 || isNumeric(words[0]) || keywords[words[0]] || quotedValue().MatchString(text)
}

// Shown returns what the statement printed or threw.
func (n *Note) Shown(outcome *engine.Outcome) string {
	c := n.conductIn(outcome)
	return strings.Join(slices.Concat(c.values, c.thrown), "\n")
}

// Contrast returns what the note claims and what happens, line by line, and whether that is an error.
func (n *Note) Contrast(outcome *engine.Outcome) (claimed, actual []string, throws bool) {
	if !n.IsOrder() {
		c := n.conductIn(outcome)
		if shown := n.Shown(outcome); c.values != nil || c.thrown != nil {
			actual = Lines(shown)
		}
		return Lines(n.text), actual, c.thrown != nil && c.values == nil
	}
	order := n.placesOf(outcome)
	describe := func(p placed, rank int) string {
		return p.spell(rank) + " " + Lines(outcome.Prints[slices.IndexFunc(outcome.Prints, p.made)].Text)[0]
	}
	for i, edit := range n.renumber(outcome) {
		actual = append(actual, edit.Text+strings.TrimPrefix(describe(order[i], order[i].rank), order[i].text))
	}
	slices.SortStableFunc(order, func(a, b placed) int { return a.rank - b.rank })
	for _, p := range order {
		claimed = append(claimed, describe(p, p.rank))
	}
	return claimed, actual, false
}
