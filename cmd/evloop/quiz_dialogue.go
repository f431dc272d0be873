package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"evloop/cmd/evloop/internal/quiz"
	"evloop/cmd/evloop/internal/render"
)

// converse asks until the sitting is over or the learner leaves, and sums up either way.
func (c *quizCommand) converse(ctx context.Context, in io.Reader) error {
	ctx, stop := untilInterrupt(ctx)
	defer stop()
	learner := newLearner(in, c.show)
	var err error
	for err == nil && !c.sitting.IsOver() {
		err = c.askOne(ctx, learner)
	}
	if ctx.Err() == nil && err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	summary := c.sitting.Summary()
	if summary.Answered > 0 {
		if err := render.QuizSummary(c.show, summary); err != nil {
			return err
		}
	}
	switch {
	case ctx.Err() != nil:
		return &exitError{code: exitInterrupted}
	case len(summary.Open) > 0:
		return &exitError{code: exitMismatch}
	}
	return nil
}

func (c *quizCommand) askOne(ctx context.Context, learner *learner) error {
	q, err := c.sitting.Next(ctx, c.ask)
	if err != nil {
		return err
	}
	if err := render.QuizQuestion(c.show, q); err != nil {
		return err
	}
	lines, err := learner.answer(ctx, q)
	if err != nil {
		return err
	}
	graded, err := q.Grade(ctx, c.ask, lines)
	if err != nil {
		return err
	}
	c.sitting.Record(q, graded)
	if err := render.QuizGrade(c.show, q, graded); err != nil || graded.IsRight() || c.sitting.IsOver() {
		return err
	}
	return learner.pause(ctx)
}

// learner is the other side of the dialogue. Its methods return io.EOF when the learner leaves.
type learner struct {
	typed <-chan string
	// failure may be read once typed is closed.
	failure error
	show    render.Options
	// isPresent means that someone types at a terminal, which shows what is typed.
	isPresent bool
}

// newLearner reads in the background, since a read cannot be interrupted.
func newLearner(in io.Reader, show render.Options) *learner {
	typed := make(chan string)
	l := &learner{typed: typed, show: show, isPresent: isTerminal(os.Stdin)}
	go func() {
		defer close(typed)
		lines := bufio.NewScanner(in)
		for lines.Scan() {
			typed <- strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\uFEFF"))
		}
		l.failure = lines.Err()
	}()
	return l
}

func (l *learner) read(ctx context.Context, prompt string) (string, error) {
	fmt.Fprint(l.show.Stdout, prompt)
	select {
	case line, ok := <-l.typed:
		if !ok {
			break
		}
		if !l.isPresent {
			fmt.Fprintln(l.show.Stdout, render.Message(line))
		}
		if !slices.Contains([]string{"q", "quit", "exit"}, strings.ToLower(line)) {
			return line, nil
		}
		fmt.Fprintln(l.show.Stdout)
		return "", io.EOF
	case <-ctx.Done():
		fmt.Fprint(l.show.Stdout, "\n\n")
		return "", ctx.Err()
	}
	fmt.Fprint(l.show.Stdout, "\n\n")
	if l.failure != nil {
		return "", fmt.Errorf("cannot read the answer: %w", l.failure)
	}
	return "", io.EOF
}

// answer returns no lines if the learner gives up.
func (l *learner) answer(ctx context.Context, q quiz.Question) (lines []string, err error) {
	for len(lines) == 0 || q.WantsMore(lines) {
		line, err := l.read(ctx, "> ")
		switch {
		case len(lines) > 0 && (errors.Is(err, io.EOF) || err == nil && line == ""):
			return lines, nil
		case err != nil || line == "?":
			return nil, err
		case q.IsAttempt(line) || !l.isPresent && line != "":
			lines = append(lines, line)
		case l.isPresent:
			fmt.Fprintln(l.show.Stdout, l.show.Screen.Paragraph("", q.Alphabet()+" "+render.QuizHelp))
		}
	}
	return lines, nil
}

// pause keeps an explanation on the screen until it has been read.
func (l *learner) pause(ctx context.Context) error {
	if !l.isPresent {
		return nil
	}
	_, err := l.read(ctx, "Press Enter for the next puzzle. ")
	if err == nil {
		fmt.Fprintln(l.show.Stdout)
	}
	return err
}
