package expect

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// comparison sets written values against printed ones, however each is spelt.
type comparison struct {
	words *Vocabulary
	// keepsLines is for a whole output, which leaves nothing out and has errors in full.
	keepsLines bool
}

// mostTerms bounds a comparison, which can take quadratic time.
const mostTerms = 2000

var printedError = pattern(`^(?:Uncaught (?:\(in promise\) )?)?((?:[A-Z]\w*)?(?:Error|Exception))(?: \[\w+\])?(?:: (.*)|$|\n)`)

// same reports whether a text has the values in their order, and nothing else but the words and marks of a list.
func (c comparison) same(text string, values []string) bool {
	return c.sameTerms(termsOf(text), values)
}

func (c comparison) sameTerms(written []term, values []string) bool {
	if len(written) > mostTerms {
		return false
	}
	reached := []int{0}
	for i, value := range values {
		printed := termsOf(value)
		var next []int
		for _, at := range reached {
			for {
				if !c.keepsLines && at == len(written)-1 && i > 0 && isEtCetera(written[at]) {
					return true
				}
				next = slices.Concat(next, c.ends(written, at, printed), c.errorEnds(written, at, value))
				if i == 0 || at == len(written) || !joiners[written[at].text] {
					break
				}
				at++
			}
		}
		if slices.Sort(next); next == nil {
			return false
		}
		reached = slices.Compact(next)
	}
	return slices.Contains(reached, len(written))
}

var joiners = setOf("and then finally followed by & ; | / - = > → ⇒ 然 后 最 和")

func isEtCetera(t term) bool { return t.text == ellipsis || t.text == "etc" }

// errorEnds goes by the name of an error. Its message counts only if it is the snippet's own.
func (c comparison) errorEnds(written []term, at int, value string) (ends []int) {
	match := printedError().FindStringSubmatch(value)
	if match == nil || c.keepsLines {
		return nil
	}
	for at < len(written) && errorLeads[strings.ToLower(written[at].text)] {
		at++
	}
	if at == len(written) || written[at].text != match[1] && !strings.EqualFold(written[at].text, "Error") {
		return nil
	}
	if at++; at == len(written) || written[at].text != ":" {
		return []int{at}
	}
	if message := match[2]; c.words.hasMessage(message) {
		return c.ends(written, at+1, termsOf(message))
	}
	for ; at <= len(written); at++ {
		ends = append(ends, at)
	}
	return ends
}

var errorLeads = setOf("uncaught ( in promise ) it throws throw a an")

// ends returns the offsets in the written terms at which a spelling of the printed ones can end.
func (c comparison) ends(written []term, from int, printed []term) (ends []int) {
	type place struct{ w, p int }
	seen := map[place]bool{}
	for todo := []place{{from, 0}}; len(todo) > 0; {
		at := todo[len(todo)-1]
		if todo = todo[:len(todo)-1]; seen[at] {
			continue
		}
		seen[at] = true
		w, p := written[at.w:], printed[at.p:]
		// A sentence may be given without its last mark.
		if len(p) == 0 || len(p) == 1 && at.p > 1 && !c.keepsLines && (p[0].text == "." || p[0].text == "!") {
			ends = append(ends, at.w)
		}
		switch {
		case len(w) == 0 || len(p) == 0:
		case c.sameTerm(w[0], p[0]):
			todo = append(todo, place{at.w + 1, at.p + 1})
		case isClassOf(w) && p[0].isGroup:
			todo = append(todo, place{at.w + 1, at.p})
		case isClassOf(p) && w[0].isGroup:
			todo = append(todo, place{at.w, at.p + 1})
		case c.keepsLines:
		case w[0].text == "and" && at.p > 0:
			todo = append(todo, place{at.w + 1, at.p})
		case w[0].text == ellipsis:
			todo = append(todo, place{at.w + 1, at.p + 1}, place{at.w, at.p + 1})
		case isFunction(p[0]) && functionWords[strings.ToLower(w[0].text)]:
			for end := at.w + 1; end <= len(written); end++ {
				todo = append(todo, place{end, at.p + 1})
			}
		}
		if len(w) > 0 && w[0].text == ellipsis && at.w > from && !c.keepsLines && len(p) == 0 {
			todo = append(todo, place{at.w + 1, at.p})
		}
	}
	return ends
}

var functionWords = setOf("function f ƒ class")

func isClassOf(terms []term) bool {
	return len(terms) > 1 && terms[1].isGroup && terms[0].text >= "A" && terms[0].text < "["
}

func isFunction(t term) bool {
	return t.text == "[" && len(t.members) == 1 && (strings.HasSuffix(t.members[0][0].text, "Function") || t.members[0][0].text == "class")
}

func (c comparison) sameTerm(w, p term) bool {
	switch {
	case w.isGroup && p.text == "[" && len(p.members) == 1 && len(p.members[0]) == 1 && tooDeep[p.members[0][0].text]:
		return true
	case w.isGroup != p.isGroup || w.isString != p.isString:
		return false
	case isFunction(w) && isFunction(p):
		return true
	case w.isGroup:
		return w.text == p.text && c.sameMembers(w, p)
	}
	return w.text == p.text || keywords[strings.ToLower(p.text)] && strings.EqualFold(w.text, p.text) || !w.isString && sameNumber(w.text, p.text)
}

// tooDeep is what Node prints in place of what is nested deeply.
var tooDeep = setOf("Object Array")

// sameNumber allows a long fraction to be cut short or rounded, at two decimals or more.
func sameNumber(written, printed string) bool {
	if !isNumeric(written) || !isNumeric(printed) {
		return false
	}
	w, wErr := strconv.ParseFloat(strings.TrimSuffix(written, "n"), 64)
	p, pErr := strconv.ParseFloat(strings.TrimSuffix(printed, "n"), 64)
	if whole, err := strconv.ParseInt(written, 0, 64); err == nil && wErr != nil {
		w, wErr = float64(whole), nil // It is in another base, or has separators.
	}
	_, decimals, _ := strings.Cut(written, ".")
	const longFraction = 12
	switch {
	case strings.TrimSuffix(written, "n") == strings.TrimSuffix(printed, "n"):
		return true
	case wErr != nil || pErr != nil || strconv.FormatFloat(p, 'f', -1, 64) != printed:
		return false
	case len(decimals) >= 2 && len(written) < longFraction && len(printed) >= longFraction:
		return strings.HasPrefix(printed, written) || math.Abs(w-p) <= math.Pow10(-len(decimals))/2
	}
	return w == p && len(decimals) < longFraction && p < 1<<53
}

// sameMembers takes the properties of an object in any order, since consoles differ in that.
func (c comparison) sameMembers(w, p term) bool {
	isProperty := func(member []term) bool { return len(member) > 2 && member[1].text == ":" }
	same := func(w, p []term) bool {
		if isProperty(w) && isProperty(p) {
			return w[0].text == p[0].text && slices.Contains(c.ends(w, 2, p[2:]), len(w))
		}
		return slices.Contains(c.ends(w, 0, p), len(w))
	}
	written, printed := w.members, slices.Clone(p.members)
	if p.text == "[" && len(printed) > 1 {
		// An array's properties, such as the index of a match, may go unmentioned.
		printed = slices.DeleteFunc(printed, func(member []term) bool {
			return isProperty(member) && !slices.ContainsFunc(written, func(other []term) bool { return other[0].text == member[0].text })
		})
	}
	for i, member := range written {
		if len(member) == 1 && member[0].text == ellipsis && !c.keepsLines {
			after := written[i+1:]
			return len(after) <= len(printed) && slices.EqualFunc(after, printed[len(printed)-len(after):], same)
		}
		at := 0
		if p.text == "{" && isProperty(member) {
			at = max(0, slices.IndexFunc(printed, func(other []term) bool { return other[0].text == member[0].text }))
		}
		if len(printed) == 0 || !same(member, printed[at]) {
			return false
		}
		printed = slices.Delete(printed, at, at+1)
	}
	return len(printed) == 0
}
