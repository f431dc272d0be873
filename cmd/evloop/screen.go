package main

import (
	"os"
	"path"
	"strconv"

	"github.com/fatih/color"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"evloop/cmd/evloop/internal/input"
	"evloop/cmd/evloop/internal/render"
)

const defaultWidth = 80

// screenOf says how text for a stream may look. The stream is nil for a file.
func screenOf(stream *os.File) render.Screen {
	screen := render.Screen{Width: defaultWidth}
	if descriptor := int(stream.Fd()); term.IsTerminal(descriptor) {
		screen.Color = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		if width, _, err := term.GetSize(descriptor); err == nil && width > 0 {
			screen.Width = width
		}
	}
	if width, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && width > 0 {
		screen.Width = width
	}
	return screen
}

func renderOptions(cmd *cobra.Command, snippet input.Snippet, noFold bool) render.Options {
	return render.Options{
		Stdout: color.Output, Stderr: color.Error, Screen: screenOf(os.Stdout), Command: commandFor(cmd, snippet),
		StdoutIsTerminal: term.IsTerminal(int(os.Stdout.Fd())), StderrIsTerminal: term.IsTerminal(int(os.Stderr.Fd())),
		Name: snippet.Name, Entry: path.Base(snippet.Path), NoFold: noFold,
	}
}
