package expect

import (
	"strconv"
	"strings"
)

// term is a word, a number or a mark of a value, or else an array or an object.
type term struct {
	text string
	// isString marks a number or a keyword that is in quotes within an array or an object.
	isString bool
	// members is set if text is "[" or "{".
	members [][]term
	isGroup bool
}

const (
	ellipsis = "…"
	// deepest bounds the nesting of terms, beyond which brackets are marks.
	deepest = 20
	// mostHoles is how many holes of an array an author might write one by one.
	mostHoles = 20
)

var (
	sizeOrOrigin = pattern(`\(\d+\)( ?[\[{])|\[\w+: null prototype\] |<ref \*\d+> `)
	holes        = pattern(`<(\d+) empty (?:items?|slots?)>|\bempty ?[x×] ?(\d+)|(\d+) ?[x×] ?empty\b`)
	symbolName   = pattern(`\[?Symbol\(['"]?([^()'"]*)['"]?\)(?:\](:))?`)
	dots         = pattern(`\.{3,}|。。。`)
)

// termsOf reads a text, in which quotes, commas and spacing are only spelling.
func termsOf(text string) []term {
	if text = respell(text); strings.ContainsAny(text, "[{(") {
		text = sizeOrOrigin().ReplaceAllString(text, "$1")
		text = holes().ReplaceAllStringFunc(text, func(some string) string {
			count, err := strconv.Atoi(digits().FindString(some))
			if err != nil || count > mostHoles {
				return "empty " + digits().FindString(some)
			}
			return strings.Repeat("empty,", count)
		})
		text = symbolName().ReplaceAllStringFunc(text, func(symbol string) string {
			plain := symbolName().ReplaceAllString(symbol, "Symbol($1)$2")
			if symbol[0] == '[' && !strings.HasSuffix(symbol, ":") {
				return "[" + plain
			}
			return plain
		})
	}
	if strings.Contains(text, "..") || strings.Contains(text, "。。") {
		text = dots().ReplaceAllString(text, ellipsis)
	}
	return parseTerms(text, 0)
}

func parseTerms(text string, depth int) (terms []term) {
	from := 0
	flush := func(to int) {
		for _, t := range tokenize(text[from:to], nil) {
			if !isSpelling([]rune(t.text)[0]) {
				terms = append(terms, term{text: t.text})
			}
		}
	}
	for at := 0; at < len(text); at++ {
		if end := endOfQuotation(text, at); end > 0 && depth > 0 {
			flush(at)
			inner := text[at+1 : end-1]
			if _, err := strconv.ParseFloat(inner, 64); err == nil || keywords[inner] || inner == "" {
				terms = append(terms, term{text: inner, isString: true})
			} else {
				terms = append(terms, parseTerms(strings.ReplaceAll(inner, `\`, ""), deepest)...)
			}
			from, at = end, end-1
		} else if c := text[at]; (c == '[' || c == '{') && depth < deepest {
			parts, end := membersAt(text, at)
			if end < 0 {
				depth = deepest // Looking for the end of each further bracket would take quadratic time.
				continue
			}
			flush(at)
			group := term{text: string(c), isGroup: true}
			for _, part := range parts {
				if member := parseTerms(part, depth+1); member != nil {
					group.members = append(group.members, member)
				}
			}
			terms, from, at = append(terms, group), end, end-1
		}
	}
	flush(len(text))
	return terms
}

// membersAt parts what is within a bracket at its commas. The end is -1 if the bracket is not closed.
func membersAt(text string, open int) (members []string, end int) {
	depth, from := 0, open+1
	for at := open; at < len(text); at++ {
		if end := endOfQuotation(text, at); end > 0 {
			at = end - 1
			continue
		}
		switch text[at] {
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth == 0 {
				return append(members, text[from:at]), at + 1
			}
		case ',':
			if depth == 1 {
				members, from = append(members, text[from:at]), at+1
			}
		}
	}
	return nil, -1
}

// endOfQuotation returns the offset after the string that opens at an offset, or 0. An apostrophe opens none.
func endOfQuotation(text string, open int) int {
	if c := text[open]; c != '"' && c != '\'' || open > 0 && isWordPart(rune(text[open-1])) {
		return 0
	}
	if end := endOfLiteral(text, open); end > open+1 && text[end-1] == text[open] {
		return end
	}
	return 0
}

// flattened gives arrays as String() does.
func flattened(terms []term) (flat []term) {
	for _, t := range terms {
		if !t.isGroup || t.text == "{" {
			t.isString = false
			flat = append(flat, t)
			continue
		}
		for _, member := range t.members {
			flat = append(flat, flattened(member)...)
		}
	}
	return flat
}

// valuesIn joins the lines of each object that is printed over several.
func valuesIn(lines []string) (values []string) {
	open := 0
	for _, line := range lines {
		if open > 0 {
			values[len(values)-1] += "\n" + line
		} else {
			values = append(values, line)
		}
		trimmed := strings.TrimSpace(line)
		if open > 0 && strings.IndexAny(trimmed, "]}") == 0 {
			open--
		}
		if strings.HasSuffix(trimmed, "{") || strings.HasSuffix(trimmed, "[") {
			open++
		}
	}
	return values
}
