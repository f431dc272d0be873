// Package launch starts this binary again, as a child for package supervise.
//
// Initialising the program's packages takes longer than running a puzzle, and both processes must do it. So the
// first child is started from init, and the two get ready side by side. Go initialises a package once its imports
// are ready, so this one must import as little as it can.
package launch

import (
	"errors"
	"os"
)

// Argument is the whole command line of a child.
const Argument = "__serve"

// Child is a running process, with the parent's ends of its standard streams.
type Child struct {
	*os.Process
	Stdin, Stdout, Stderr *os.File
}

// spare holds the first child until it is asked for.
var spare = make(chan *Child, 1)

func init() {
	if len(os.Args) < 3 {
		return
	}
	switch os.Args[1] {
	case "run", "explore", "why", "compare", "guess", "check":
		if child, err := start(); err == nil { // Start meets the error again, and reports it.
			spare <- child
		}
	}
}

// Start returns a child that has had no work yet.
func Start() (*Child, error) {
	select {
	case child := <-spare:
		return child, nil
	default:
		return start()
	}
}

// EndSpare ends the first child if nothing has asked for it.
func EndSpare() {
	select {
	case child := <-spare:
		_ = child.Kill() // It fails only when the child has ended already.
		_, _ = child.Wait()
	default:
	}
}

func start() (*Child, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	stdin, toStdin, inErr := os.Pipe()
	fromStdout, stdout, outErr := os.Pipe()
	fromStderr, stderr, errErr := os.Pipe()
	child, theirs := &Child{Stdin: toStdin, Stdout: fromStdout, Stderr: fromStderr}, []*os.File{stdin, stdout, stderr}
	defer closeAll(theirs...)
	if err = errors.Join(inErr, outErr, errErr); err == nil {
		child.Process, err = os.StartProcess(self, []string{self, Argument}, &os.ProcAttr{Files: theirs})
	}
	if err != nil {
		child.ClosePipes()
		return nil, err
	}
	return child, nil
}

// ClosePipes closes the parent's ends.
func (c *Child) ClosePipes() { closeAll(c.Stdin, c.Stdout, c.Stderr) }

func closeAll(pipes ...*os.File) {
	for _, pipe := range pipes {
		_ = pipe.Close() // A pipe has nothing to flush, and may be nil or closed already.
	}
}
