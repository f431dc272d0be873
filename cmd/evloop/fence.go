package main

import (
	"strconv"
	"strings"

	"evloop/cmd/evloop/internal/document"
	"evloop/cmd/evloop/internal/input"
)

// namesFence reports whether an argument is a Markdown file, with or without a line as in "README.md:12".
func namesFence(argument string) bool {
	name, _ := cutLineNumber(argument)
	return document.IsMarkdown(name)
}

func loadFence(argument string) (input.Snippet, error) {
	name, line := cutLineNumber(argument)
	d, err := document.Load(name)
	if err != nil {
		return input.Snippet{}, err
	}
	snippet, err := d.SnippetAt(line)
	if err != nil {
		return input.Snippet{}, err
	}
	return snippet.Snippet, nil
}

func cutLineNumber(argument string) (name string, line int) {
	colon := strings.LastIndexByte(argument, ':')
	if line, err := strconv.Atoi(argument[colon+1:]); colon > 0 && err == nil {
		return argument[:colon], line
	}
	return argument, 0
}
