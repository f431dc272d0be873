package expect

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Vocabulary is the words of a snippet. What it prints is made of them, and a remark is not, in whatever language.
type Vocabulary struct {
	// quoted are the words of its literals, and named those of its code, both in lower case.
	quoted, named map[string]bool
	// literals is the text of its literals.
	literals string
}

var escapeSequence = pattern(`\\[nrt]`)

func vocabularyOf(s *scanner) *Vocabulary {
	v := &Vocabulary{quoted: map[string]bool{}, named: map[string]bool{}, literals: strings.Join(s.literals, "\n")}
	for _, word := range wordsIn(escapeSequence().ReplaceAllString(v.literals, " ")) {
		v.quoted[strings.ToLower(word)] = true
	}
	for _, word := range wordsIn(string(s.outline)) {
		v.named[strings.ToLower(word)] = true
	}
	return v
}

// wordsIn makes a word of each character of the scripts that have no spaces.
func wordsIn(text string) (words []string) {
	start := -1
	for at, r := range text + " " {
		if isWordPart(r) {
			if start < 0 {
				start = at
			}
			continue
		}
		if start >= 0 {
			words, start = append(words, text[start:at]), -1
		}
		if isUnspaced(r) {
			words = append(words, string(r))
		}
	}
	return words
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	// keywords are values that a string does not stand for.
	keywords = setOf("true false undefined null nan infinity")
	// typeWords are printed without being in the code.
	typeWords = setOf("object function string number boolean symbol bigint promise pending fulfilled rejected")
	// remarkWords are what remarks are made of, unless the snippet has them in a literal.
	remarkWords = setOf(`the an this that these it its is are was be will would should can cannot may does do has have not no yes of in on
		to as at by for from with if when but so or because only also still again now here there same too after before later we you all
		ok okay fine works work working worked fails failed wrong right correct incorrect good bad valid invalid allowed nothing empty
		never always first last next done sync async synchronous asynchronous microtask macrotask micro macro task immediately
		note todo fixme example test usage output result results value values error errors success oops wow why what how see
		called runs shows prints logs returns ignored skipped unreachable unchanged changed cached hoisted garbage truthy falsy
		step line case option method version global local window private public default optional etc debug times ms seconds second`)

	errorClaim = pattern(`^(?i:uncaught:?\s+(?:\(in promise\):?\s*)?|(?:throws?|raises?)(?: an?)?:?\s+)?` +
		`(?:((?:[A-Z]\w*)?Error)\b|(?i:error|exception)\b|报错|報錯|抛出(?:错误|异常)|エラー|[Оо]шибка)\s*(?:$|[:：,，.。!！;(（\-–—]|\p{Han})`)
	// quotedValue is a list of strings, or JSON in quotes.
	quotedValue = pattern(`^(?:(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.|\b'\b)*'|\x60[^\x60]*\x60|“[^”]*”|‘[^’]*’)(?:[\s,，、]|and|then)*)+$|^["'][\[{"'].*[\]}"']["']$`)
	groupValue  = pattern(`(?s)^(?:[A-Z]\w*\s?)?(?:\(\d+\)\s?)?[\[{].*[\]}]$|^Symbol\(.*\)$`)
	formula     = pattern(`^\?|\S (?:[-+*/%<>^=]|\*\*|[=!]==?|&&|\|\|) \S|\w\(|\d\s?[*^]\s?\d|^[~≈<>]\s?\d|^\(.*\)$|^\d+[.)]\s+\D|^#\d+$`)
	joiningWord = pattern(`(?i)\b(?:and then|and|then|finally|followed by)\b|然后|最后|和`)
)

// likeness is how much a text looks like a value.
type likeness int

const (
	unlike likeness = iota
	// bare has a word that the snippet lacks, and that no remark is known to use.
	bare
	// familiar is made of the snippet's words.
	familiar
	// literal is written as JavaScript writes values.
	literal
)

func isNumeric(word string) bool { return word[0] >= '0' && word[0] <= '9' }

func (v *Vocabulary) likeness(text string) likeness {
	text = strings.TrimSpace(strings.ReplaceAll(text, "\u00a0", " "))
	if quotedValue().MatchString(text) || groupValue().MatchString(text) {
		return literal
	}
	words := wordsIn(text)
	if len(words) > 1 {
		words = wordsIn(joiningWord().ReplaceAllString(text, " "))
	}
	if len(words) == 0 {
		if strings.Trim(text, ".…*()!?<>-=^/ ") != "" && strings.Contains(v.literals, string([]rune(text)[:1])) {
			return familiar
		}
		return unlike
	}
	var plain, quoted, named, capitals, remarks int
	for _, word := range words {
		first, _ := utf8.DecodeRuneInString(word)
		switch lower := strings.ToLower(word); {
		case isNumeric(word) || keywords[lower]:
			plain++
		case v.quoted[lower]:
			quoted++
		case typeWords[word]:
			named++
		case remarkWords[lower]:
			remarks++
		case v.named[lower]:
			named++
		case unicode.IsUpper(first):
			capitals++
		}
	}
	all, known := len(words), plain+quoted
	isList := all == 1 || strings.Count(text, ",")+len(joiningWord().FindAllString(text, -1)) >= all-1
	switch {
	case quoted == 0 && formula().MatchString(text), strings.Contains(text, " = ") && !strings.Contains(v.literals, "="):
		return unlike
	case plain == all:
		return literal
	case 4*known >= 3*all && quoted > 0, remarks == 0 && (isList && known+named == all || quoted > 0 && 2*known >= all && known+named+capitals >= all-1):
		return familiar
	case remarks == 0 && (isList || known == all-1 && (quoted > 0 || !isNumeric(words[0]))) && !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf || r == '?' }) &&
		!strings.HasSuffix(text, ":") && !strings.HasPrefix(text, "."):
		return bare
	}
	return unlike
}

// readsAsOutput reports whether a line of an answer may be one that is printed, or a list of such.
func (v *Vocabulary) readsAsOutput(line string) bool {
	line = strings.TrimSpace(respell(strings.ReplaceAll(line[len(opener().FindString(line)):], "`", "")))
	if errorClaim().MatchString(line) && errorName().MatchString(line) || objectPart().MatchString(line) {
		return true
	}
	line = listMark().ReplaceAllString(line, ", ")
	return slices.ContainsFunc(v.cuts(line), func(end int) bool {
		return (end == len(line) || plainRemark().MatchString(line[end:])) && v.likeness(line[:end]) >= familiar
	})
}

var (
	// objectPart is a line of an object that is spread over several.
	objectPart = pattern(`^(?:[\]}],?|(?:[A-Z]\w* )?[\[{].*|['"]?[\w$]+['"]?: (?:['"\[{\d].*|\S+))$`)
	// plainRemark is one that a whole output may have.
	plainRemark = pattern(`^\s*(?:[(（←—–]|//|<-|--?\s|[.。;]$)`)
	listMark    = pattern(`\s*(?:-{1,2}>|={1,2}>|[→⇒➔➡⟶]|\s\(\pL[^()]*\),)\s*`)
	// remarkStart is what parts a value from a remark, and afterLiteral what may do so after one that plainly ends.
	remarkStart  = pattern(`^(?:[,;:.!]\s|[，；：。（]|\s*\(|\s+(?:[-–—]+\s|//|<-|<=|←|->|=>|→)|[.;!]$|\s*[✅❌✔✓👍])`)
	afterLiteral = pattern(`(?:["'\]}]|\b(?:true|false|undefined|null|NaN))$`)
)

// cuts lists the offsets at which the value in a text may end and a remark begin, and last its length.
func (v *Vocabulary) cuts(text string) (ends []int) {
	const mostCuts = 12
	depth := 0
	for at := 0; at < len(text) && len(ends) < mostCuts; at++ {
		if end := endOfQuotation(text, at); end > 0 {
			at = end - 1
			continue
		}
		switch c := text[at]; {
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		case depth > 0 || at == 0 || text[at-1] == ' ' || !utf8.RuneStart(c) || c < utf8.RuneSelf && isWordPart(rune(c)):
		case v.beginsRemark(text[:at], text[at:]):
			ends = append(ends, at)
		}
	}
	return append(ends, len(text))
}

func (v *Vocabulary) beginsRemark(head, rest string) bool {
	mark := remarkStart().FindString(rest)
	if mark == "" && (rest[0] < utf8.RuneSelf && rest[0] != ' ' || !afterLiteral().MatchString(head[max(0, len(head)-len(" undefined")):])) {
		return false
	}
	if mark == "(" && isWordPart(rune(head[len(head)-1])) && v.likeness(head) < literal {
		return false // It is a call.
	}
	if strings.ContainsAny(mark, "(（/←") || strings.Contains(mark, "<") {
		return true
	}
	// What goes on with the list is no remark, however it ends.
	rest = strings.TrimSpace(rest[len(mark):])
	if at := joiningWord().FindStringIndex(rest); at != nil && at[0] == 0 {
		rest = strings.TrimSpace(rest[at[1]:])
	}
	if end := strings.IndexAny(rest, ",，(（"); end > 0 && !strings.ContainsAny(rest[:1], `"'[{`) {
		rest = rest[:end]
	}
	if first, _ := utf8.DecodeRuneInString(rest); unicode.IsLower(first) && len(rest) > 1 {
		return slices.ContainsFunc(wordsIn(rest), func(word string) bool { return v.likeness(word) < familiar && !joiners[word] })
	}
	return v.likeness(rest) == unlike
}

// hasMessage reports whether the message of an error is the snippet's own. Engines word theirs differently.
func (v *Vocabulary) hasMessage(message string) bool {
	return message != "" && (strings.Contains(v.literals, message) || v.likeness(message) >= familiar)
}

// elides reports whether a line leaves something out, with dots that are not the snippet's own as in "Loading...".
func (v *Vocabulary) elides(line string) bool {
	line = remark().ReplaceAllString(line, "")
	return slices.ContainsFunc(elision().FindAllStringIndex(line, -1), func(at []int) bool {
		return isBlank(line[:at[0]]) && isBlank(line[at[1]:]) || !strings.Contains(v.literals, line[at[0]:at[1]])
	})
}
