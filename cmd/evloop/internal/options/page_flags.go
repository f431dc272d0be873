package options

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/input"
	"evloop/engine"
)

// pageSettings are the flags that give a snippet its surroundings: markup, a user and a server.
type pageSettings struct {
	html          namedFile
	inputs        []engine.Input
	gap           *engine.Latency
	stubs         []namedStub
	isDevelopment bool
	// typed holds the repeatable flags as words for a shell. Clicks and fills share one order, which pflag forgets.
	typed []string
	// commentLine is the line whose flags are being set, and 0 during the command line.
	commentLine int
}

// namedFile is a file as a flag names it. One from a comment is relative to the snippet and confined to the root.
type namedFile struct {
	name        string
	commentLine int
}

type namedStub struct {
	engine.Stub
	file namedFile
}

var inputFlags = []string{"click", "fill"}

func isInputFlag(name string) bool { return slices.Contains(inputFlags, name) }

// pageFlag is a flag that may be repeated.
type pageFlag struct {
	page       *pageSettings
	name, kind string
	add        func(text string) error
}

func (f pageFlag) Type() string   { return f.kind }
func (f pageFlag) String() string { return "" }

func (f pageFlag) Set(text string) error {
	if f.page.commentLine == 0 {
		f.page.typed = append(f.page.typed, " --"+f.name+"="+ShellWord(text))
	}
	return f.add(text)
}

func (p *pageSettings) bind(flags *pflag.FlagSet) {
	flags.Var(pageFlag{p, "html", "FILE", p.setHTML}, "html", "the markup of the script's page")
	flags.Var(pageFlag{p, "click", "SELECTOR", p.addClick}, "click", "click there after load (repeatable)")
	flags.Var(pageFlag{p, "fill", "SELECTOR=TEXT", p.addFill}, "fill", "type into a field (repeatable)")
	flags.Var(latency(&p.gap), "gap", "the time between inputs (default: until settled)")
	flags.BoolVar(&p.isDevelopment, "development", p.isDevelopment, "use packages' development builds on a page")
	flags.Var(pageFlag{p, "stub", "URL=FILE", p.addStub}, "stub", "answer a request; add a latency as @5ms[..90ms]")
}

// typedPageFlags repeats what the command line had of those flags.
func typedPageFlags(flags *pflag.FlagSet) string {
	return strings.Join(flags.Lookup("html").Value.(pageFlag).page.typed, "")
}

func (p *pageSettings) setHTML(name string) error {
	if name == "" {
		return errors.New("name a file, as in --html=page.html")
	}
	p.html = namedFile{name, p.commentLine}
	return nil
}

func (p *pageSettings) addClick(selector string) error {
	if strings.TrimSpace(selector) == "" {
		return errors.New("give a CSS selector, as in --click='#go'")
	}
	p.inputs = append(p.inputs, engine.Input{Selector: selector})
	return nil
}

func (p *pageSettings) addFill(text string) error {
	fill, err := input.ParseFill(text)
	p.inputs = append(p.inputs, fill)
	return err
}

func (p *pageSettings) addStub(text string) error {
	stub, err := input.ParseStub(text)
	if slices.ContainsFunc(p.stubs, func(other namedStub) bool { return other.URL == stub.URL }) {
		return errors.New("that URL has a stub already; give one for each URL")
	}
	p.stubs = append(p.stubs, namedStub{stub, namedFile{stub.Name, p.commentLine}})
	return err
}

// neededBy names a flag that makes no sense without a page, or is empty.
func (p *pageSettings) neededBy() string {
	switch {
	case p.html.name != "":
		return "--html"
	case len(p.inputs) == 0:
		return ""
	case !p.inputs[0].Fills:
		return "--click"
	}
	return "--fill"
}

// load reads the files that the flags name into config.
func (p *pageSettings) load(config *engine.Config, snippet input.Snippet, root input.Root, maxBytes int64) error {
	config.Inputs, config.Gap, config.Development = p.inputs, p.gap, p.isDevelopment
	if p.html.name != "" {
		err := p.html.open("--html", snippet, root, func(name string) error {
			if snippet.IsPage() {
				return fmt.Errorf("it gives a script its markup, and %s is a page already", snippet.Name)
			}
			page, err := input.Markup(name, maxBytes)
			config.Page = &page
			return err
		})
		if err != nil {
			return err
		}
	}
	for _, stub := range p.stubs {
		err := stub.file.open("--stub", snippet, root, func(name string) (err error) {
			stub.Name = filepath.Base(stub.Name)
			stub.Body, err = input.Bytes(name, maxBytes)
			return err
		})
		if err != nil {
			return err
		}
		config.Stubs = append(config.Stubs, stub.Stub)
	}
	return nil
}

func (f namedFile) open(flag string, snippet input.Snippet, root input.Root, read func(name string) error) (err error) {
	name := f.name
	if f.commentLine != 0 {
		name, err = root.Neighbour(snippet, name)
	}
	if err == nil {
		err = read(name)
	}
	switch {
	case err == nil:
		return nil
	case f.commentLine != 0:
		return commentError(snippet, f.commentLine, fmt.Errorf("%s: %w", flag, err))
	}
	return fmt.Errorf("%s: %w", flag, err)
}

// joinInputWords lets a selector or a text in a comment have spaces without quotes: it goes on up to the next flag.
func joinInputWords(words []string) (joined []string) {
	open := false
	for _, word := range words {
		if open && !strings.HasPrefix(word, "--") {
			joined[len(joined)-1] += " " + word
			continue
		}
		joined = append(joined, word)
		open = strings.HasPrefix(word, "--click=") || strings.HasPrefix(word, "--fill=")
	}
	return joined
}
