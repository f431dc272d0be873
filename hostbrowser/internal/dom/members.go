package dom

import (
	_ "embed"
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
	shared := members()[[2]string{name, "all"}]
	return append(shared[:len(shared):len(shared)], members()[[2]string{name, browser}]...)
}

var styleProperties = sync.OnceValue(func() map[[2]string]bool {
	known := map[[2]string]bool{}
	for key, names := range members() {
		for _, name := range names {
			if key[0] == "css" {
				known[[2]string{name, key[1]}] = true
			}
		}
	}
	return known
})

// IsStyleProperty reports whether a browser knows a CSS property, whose name is in camel case.
func IsStyleProperty(name, browser string) bool {
	return styleProperties()[[2]string{name, "all"}] || styleProperties()[[2]string{name, browser}]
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
