package main

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"evloop/engine"
)

// test is one file, read as INTERPRETING.md in test262 says.
type test struct {
	checkout fs.FS
	source   engine.Source
	harness  []engine.Source

	Flags    []string `yaml:"flags"`
	Includes []string `yaml:"includes"`
	Features []string `yaml:"features"`
	// Negative is zero unless the test must throw.
	Negative thrown `yaml:"negative"`
}

type thrown struct {
	Phase string `yaml:"phase"`
	Type  string `yaml:"type"`
}

func readSource(checkout fs.FS, file string) (engine.Source, error) {
	text, err := fs.ReadFile(checkout, file)
	return engine.Source{Path: "/" + file, Text: string(text)}, err
}

func readTest(checkout fs.FS, file string) (t test, err error) {
	t.checkout = checkout
	if t.source, err = readSource(checkout, file); err != nil {
		return t, err
	}
	_, rest, _ := strings.Cut(t.source.Text, "/*---")
	frontMatter, _, found := strings.Cut(rest, "---*/")
	if !found {
		return t, errors.New("no front matter")
	}
	if err := yaml.Unmarshal([]byte(frontMatter), &t); err != nil || t.has("raw") {
		return t, err
	}
	names := []string{"assert.js", "sta.js"}
	if t.has("async") {
		names = append(names, "doneprintHandle.js")
	}
	for _, name := range append(names, t.Includes...) {
		source, err := readSource(checkout, "harness/"+name)
		if err != nil {
			return t, err
		}
		t.harness = append(t.harness, source)
	}
	return t, nil
}

func (t test) has(flag string) bool { return slices.Contains(t.Flags, flag) }

// needsProposal reports whether the test is of Promise.allKeyed, which no modelled runtime has, so evloop must not either.
func (t test) needsProposal() bool { return slices.Contains(t.Features, "await-dictionary") }

// run returns why the test fails, or nil if it passes in each of its modes.
func (t test) run() error {
	if !t.has("onlyStrict") {
		if err := t.runWith(""); err != nil {
			return err
		}
	}
	if t.has("noStrict") || t.has("module") || t.has("raw") {
		return nil
	}
	if err := t.runWith("'use strict';\n"); err != nil {
		return fmt.Errorf("in strict mode: %w", err)
	}
	return nil
}

func (t test) runWith(prologue string) error {
	h := &host{checkout: t.checkout, asModule: t.has("module"), modules: map[string]*engine.Module{}}
	entry := engine.Source{Path: t.source.Path, Text: prologue + t.source.Text}
	result, err := engine.Run(h, engine.Config{Entry: entry, Preludes: t.harness}, func(engine.Event) {})
	switch {
	case err != nil:
		return err
	case result.Status != engine.Finished:
		return fmt.Errorf("%s: %s", result.Status, result.Cause)
	case h.thrown == thrown{} && t.Negative != thrown{}:
		return fmt.Errorf("no %s in the %s phase", t.Negative.Type, t.Negative.Phase)
	case h.thrown != t.Negative:
		return fmt.Errorf("in the %s phase: %s", h.thrown.Phase, h.message)
	case t.Negative != thrown{}:
		return nil
	case t.has("async") && !slices.Equal(h.printed, []string{"Test262:AsyncTestComplete"}):
		return fmt.Errorf("printed %q", h.printed)
	case !h.ended:
		return errors.New("the module never ended")
	}
	return nil
}
