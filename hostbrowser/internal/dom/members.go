package dom

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// recordedMembers is written by scripts/record-dom-members. A line is an interface, then "all" or the one browser
// that has them, then members. A method ends in "()". The lines "css" and "tags" list other names.
//
//go:embed members.txt
var recordedMembers string

var members = sync.OnceValue(func() map[[2]string][]string {
	byKey := map[[2]string][]string{}
	for line := range strings.Lines(recordedMembers) {
		words := strings.Fields(line)
		key := [2]string{words[0], words[1]}
		byKey[key] = append(byKey[key], words[2:]...)
	}
	return byKey
})

// Members lists what an interface's prototype has in a real browser.
func Members(name, browser string) []string {
	return slices.Concat(members()[[2]string{name, "all"}], members()[[2]string{name, browser}])
}

// IsStyleProperty reports whether a browser knows a CSS property, whose name is in camel case.
func IsStyleProperty(name, browser string) bool {
	return slices.Contains(members()[[2]string{"css", "all"}], name) || slices.Contains(members()[[2]string{"css", browser}], name)
}

// InterfacesByTag gives the interface of each HTML element, such as "HTMLDivElement". It must not be changed.
var InterfacesByTag = sync.OnceValue(func() map[string]string {
	byTag := map[string]string{}
	// Every process needs this one line, and few need the others.
	_, rest, _ := strings.Cut(recordedMembers, "\ntags all ")
	line, _, _ := strings.Cut(rest, "\n")
	for pair := range strings.FieldsSeq(line) {
		tag, name, _ := strings.Cut(pair, "=")
		byTag[tag] = name
	}
	return byTag
})
