// Package css splits style sheets into rules, declarations and words. https://drafts.csswg.org/css-syntax/
package css

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/css"

	"evloop/hostbrowser/internal/lazy"
)

// component is a token, or a whole block or function.
type component struct {
	// kind is that of the first token, or ErrorToken for a block that is never closed.
	kind lexer.TokenType
	// plain is the text with a space for each comment, and without the escapes that names do not need.
	text, plain string
}

var closers = map[lexer.TokenType]string{
	lexer.LeftBraceToken: "}", lexer.LeftBracketToken: "]", lexer.LeftParenthesisToken: ")", lexer.FunctionToken: ")",
}

func components(text string) (found []component) {
	var awaited []string
	var plain strings.Builder
	var first lexer.TokenType
	tokens, start, end := lexer.NewLexer(parse.NewInputString(text)), 0, 0
	for kind, data := tokens.Next(); kind != lexer.ErrorToken; kind, data = tokens.Next() {
		if end += len(data); len(awaited) == 0 {
			first = kind
		}
		token := plainToken(kind, string(data))
		if plain.WriteString(token); closers[kind] != "" {
			awaited = append(awaited, closers[kind])
		} else if last := len(awaited) - 1; last >= 0 && token == awaited[last] {
			awaited = awaited[:last]
		}
		if len(awaited) == 0 {
			found, start = append(found, component{first, text[start:end], plain.String()}), end
			plain.Reset()
		}
	}
	if len(awaited) > 0 {
		found = append(found, component{lexer.ErrorToken, text[start:], plain.String()})
	}
	return found
}

var (
	hexEscape = lazy.Regexp(`\\([[:xdigit:]]{1,6}\s?|[g-zG-Z-])`)
	plainName = lazy.Regexp(`^-{0,2}[a-zA-Z][\w-]*$`)
)

func plainToken(kind lexer.TokenType, token string) string {
	if kind == lexer.CommentToken {
		return " "
	}
	if !strings.Contains(token, `\`) {
		return token
	}
	name := hexEscape().ReplaceAllStringFunc(token, func(escape string) string {
		if code, err := strconv.ParseInt(strings.TrimSpace(escape[1:]), 16, 32); err == nil {
			return string(rune(code))
		}
		return escape[1:]
	})
	if plainName().MatchString(name) {
		return name
	}
	return token
}

// split returns the stretches between the components of some kinds.
func split(list []component, kinds ...lexer.TokenType) (parts [][]component) {
	for len(list) > 0 {
		end := slices.IndexFunc(list, func(c component) bool { return slices.Contains(kinds, c.kind) })
		if end < 0 {
			return append(parts, list)
		}
		if end > 0 {
			parts = append(parts, list[:end])
		}
		list = list[end+1:]
	}
	return parts
}

func join(list []component) (text, plain string) {
	var texts, plains strings.Builder
	for _, each := range list {
		texts.WriteString(each.text)
		plains.WriteString(each.plain)
	}
	return strings.TrimSpace(texts.String()), strings.TrimSpace(plains.String())
}

// Selectors splits a selector list at its own commas.
func Selectors(list string) (selectors []string) {
	for _, part := range split(components(list), lexer.CommaToken) {
		_, selector := join(part)
		selectors = append(selectors, selector)
	}
	return selectors
}

// CutParentheses returns what is in the parentheses at the start of a text, and what follows them.
func CutParentheses(text string) (inside, after string, found bool) {
	list := components(text)
	if len(list) == 0 || list[0].kind != lexer.LeftParenthesisToken {
		return "", text, false
	}
	block := list[0].text
	return strings.TrimSpace(block[1 : len(block)-1]), text[len(block):], true
}

// Rule is a block in braces, and what stands before it.
type Rule struct{ Prelude, Body string }

// Rules returns the rules of a sheet or of a block, and what follows the last.
func Rules(text string) (rules []Rule, rest string) {
	list, start := components(text), 0
	for i, each := range list {
		if each.kind == lexer.LeftBraceToken {
			_, prelude := join(list[start:i])
			rules, start = append(rules, Rule{prelude, each.text[1 : len(each.text)-1]}), i+1
		}
	}
	_, rest = join(list[start:])
	return rules, rest
}

// Declaration gives a property a value. The name is in lower case, unless it is that of a custom property.
type Declaration struct {
	Name, Value string
	IsImportant bool
}

var important = lazy.Regexp(`(?i)!\s*important$`)

// Declarations reads a style attribute or the body of a rule.
func Declarations(text string) (declarations []Declaration) {
	for _, list := range split(components(text), lexer.SemicolonToken) {
		colon := slices.IndexFunc(list, func(c component) bool { return c.kind == lexer.ColonToken })
		if colon < 0 {
			continue
		}
		_, name := join(list[:colon])
		given, value := join(list[colon+1:])
		if strings.HasPrefix(name, "--") {
			value = given // Browsers keep its comments and escapes.
		} else {
			name = strings.ToLower(name)
		}
		if bare := important().ReplaceAllString(value, ""); len(components(name)) == 1 && bare != "" {
			declarations = append(declarations, Declaration{name, strings.TrimSpace(bare), bare != value})
		}
	}
	return declarations
}

// Words splits a value at the spaces outside its functions and strings.
func Words(value string) (words []string) {
	for _, list := range split(components(value), lexer.WhitespaceToken) {
		word, _ := join(list)
		words = append(words, word)
	}
	return words
}
