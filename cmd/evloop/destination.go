package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/overwrite"
	"evloop/engine"
)

// destination is the file of -o. It is opened by the first write, so that bad input makes no file.
type destination struct {
	name string
	// file is an *overwrite.Draft where there is content to lose.
	file io.WriteCloser
}

// bind gives a command -o, which a snippet's comment does not have: a snippet must not choose what is overwritten.
func (d *destination) bind(flags *pflag.FlagSet) {
	flags.VarP(outputFlag{&d.name, flags}, "output", "o", "write to FILE in place of stdout")
	flags.Lookup("output").DefValue = ""
}

type outputFlag struct {
	name  *string
	flags *pflag.FlagSet
}

func (f outputFlag) Type() string   { return "FILE" }
func (f outputFlag) String() string { return *f.name }

func (f outputFlag) Set(text string) error {
	// pflag reads -host=node as -h -o st=node, and -output=x as -o utput=x.
	rest, _, _ := strings.Cut(text, "=")
	if meant := "ho" + rest; f.flags.Changed("help") && f.flags.Lookup(meant) != nil {
		return fmt.Errorf("a long flag takes two hyphens; did you mean --%s?", meant)
	} else if rest == "utput" {
		return errors.New("a long flag takes two hyphens; did you mean --output?")
	}
	*f.name = text
	return nil
}

func (d *destination) isStdout() bool { return d.name == "-" }

// check finds what it can before the work is done.
func (d *destination) check(config engine.Config) error {
	if d.isStdout() {
		return nil
	}
	if d.name == "" {
		return errors.New("-o needs the name of a file, or - for stdout")
	}
	target, err := os.Stat(d.name)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(filepath.Dir(d.name)); err != nil {
			return fmt.Errorf("-o %s: there is no folder %s", d.name, filepath.Dir(d.name))
		}
		return nil
	} else if err != nil {
		return fmt.Errorf("-o: %w", err)
	}
	if target.IsDir() {
		return fmt.Errorf("-o %s: that is a folder; name a file", d.name)
	}
	inputs := append([]engine.Source{config.Entry}, config.Preludes...)
	if config.Page != nil {
		inputs = append(inputs, *config.Page)
	}
	if slices.ContainsFunc(inputs, func(input engine.Source) bool {
		info, err := os.Stat(filepath.FromSlash(input.Path))
		return err == nil && os.SameFile(info, target)
	}) {
		return fmt.Errorf("-o %s: that would overwrite the input; name another file", d.name)
	}
	return nil
}

func (d *destination) Write(bytes []byte) (n int, err error) {
	if d.file == nil {
		file, err := openOutput(d.name)
		if err != nil {
			return 0, fmt.Errorf("-o: %w", err)
		}
		d.file = file
	}
	if n, err = d.file.Write(bytes); err != nil {
		return n, fmt.Errorf("-o %s: %w", d.name, err)
	}
	return n, nil
}

func openOutput(name string) (io.WriteCloser, error) {
	if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		return overwrite.Begin(name)
	}
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE, 0o666)
}

// close passes on the command's error. An answer that is empty still makes a file.
func (d *destination) close(commandErr error) (err error) {
	_, isAnswer := errors.AsType[*exitError](commandErr)
	if isAnswer = isAnswer || commandErr == nil; d.isStdout() || d.file == nil && !isAnswer {
		return commandErr
	}
	if d.file == nil {
		if _, err := d.Write(nil); err != nil {
			return err
		}
	}
	if draft, ok := d.file.(*overwrite.Draft); ok && isAnswer {
		err = draft.Commit()
	}
	if err = errors.Join(err, d.file.Close()); err != nil {
		return fmt.Errorf("-o %s: %w", d.name, err)
	}
	return commandErr
}
