package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"evloop/cmd/evloop/internal/check"
	"evloop/cmd/evloop/internal/render"
)

// junitReport has a suite for each file. A check that is incomplete is an error, so that it never looks like a pass.
type junitReport struct {
	out io.Writer
	all junitSuites
}

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Line    int           `xml:"line,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
	Out     string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

func (j *junitReport) Add(r check.Result) error {
	file := render.Message(filepath.ToSlash(r.File))
	c := junitCase{Name: strings.TrimSpace(fmt.Sprintf("%s:%d %s", file, r.Line, r.Host)), Class: file, File: file, Line: r.Line}
	if r.Test != "" {
		c.Name = render.Message(r.Test)
	}
	problem := &junitProblem{render.Message(r.Message), string(r.Kind), strings.Join(details(r), "\n")}
	switch r.Status {
	case check.Failed:
		c.Failure = problem
	case check.Incomplete, check.Invalid:
		c.Error, problem.Type = problem, string(r.Status)
	case check.Skipped:
		c.Skipped, problem.Type = problem, ""
	default:
		c.Out = strings.TrimSpace(problem.Message + "\n" + problem.Text)
	}
	if n := len(j.all.Suites); n == 0 || j.all.Suites[n-1].Name != file {
		j.all.Suites = append(j.all.Suites, junitSuite{Name: file})
	}
	suite := &j.all.Suites[len(j.all.Suites)-1]
	suite.Cases = append(suite.Cases, c)
	suite.add(c)
	j.all.add(c)
	return nil
}

func (n *junitCounts) add(c junitCase) {
	switch n.Tests++; {
	case c.Failure != nil:
		n.Failures++
	case c.Error != nil:
		n.Errors++
	case c.Skipped != nil:
		n.Skipped++
	}
}

func (j *junitReport) End(check.Summary) error {
	j.all.Name = "evloop"
	text, err := xml.MarshalIndent(j.all, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(j.out, "%s%s\n", xml.Header, text)
	}
	return err
}
