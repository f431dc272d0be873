package input

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"evloop/engine"
)

// ParseFill reads SELECTOR=TEXT. The selector ends at the first "=" that is not escaped, quoted or in brackets.
func ParseFill(value string) (engine.Input, error) {
	var quote byte
	depth := 0
	for i := 0; i < len(value); i++ {
		switch c := value[i]; {
		case c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '[' || c == '(':
			depth++
		case c == ']' || c == ')':
			depth--
		case c == '=' && depth == 0 && strings.TrimSpace(value[:i]) != "":
			text := value[i+1:]
			return engine.Input{Selector: value[:i], Fills: true, Text: text}, nil
		}
	}
	return engine.Input{}, errors.New("give a CSS selector and a text, as in --fill='#name=Ada' or --fill='[name=age]=36'")
}

// latencySuffix is what looks like a time or a range. Anything else after an "@" belongs to the file's name, as in logo@2x.png.
var latencySuffix = sync.OnceValue(func() *regexp.Regexp {
	const time = `-?[0-9][0-9.]*(?:[a-zµ]{1,2}[0-9][0-9.]*)*(?:[nuµm]?s|m|h)?`
	return regexp.MustCompile(`@(` + time + `|(?:` + time + `)?\.\.+(?:` + time + `)?)$`)
})

// ParseStub reads URL=FILE[@TIME[..TIME]], and leaves the file's whole path in Name. The URL ends at the last "=".
func ParseStub(value string) (engine.Stub, error) {
	equals := strings.LastIndexByte(value, '=')
	stub := engine.Stub{URL: value[:max(equals, 0)], Name: value[equals+1:]}
	if match := latencySuffix().FindStringSubmatch(stub.Name); match != nil {
		latency, err := engine.ParseLatency(match[1])
		if err != nil {
			return engine.Stub{}, fmt.Errorf("after the @, %w", err)
		}
		stub.Name, stub.HasLatency, stub.Latency = strings.TrimSuffix(stub.Name, match[0]), true, latency.Min
		if latency.Max > latency.Min {
			stub.MaxLatency = latency.Max
		}
	}
	if stub.URL == "" || stub.Name == "" {
		return engine.Stub{}, errors.New("give a URL and a file, as in --stub=/api/user=user.json or --stub=/api/user=user.json@50ms")
	}
	return stub, nil
}
