// Package expect reads answers as authors write them, compares them with what a snippet prints, and rewrites them.
// Its texts end their lines with "\n" alone.
package expect

// Confidence says how sure it is that a text is meant as the whole output of a snippet.
type Confidence int

// The less confidence, the more a text must resemble the output before it can fail.
const (
	// Implied has no heading, like a last comment "// 1, 3, 2".
	Implied Confidence = iota
	// Introduced follows a sentence that speaks of output.
	Introduced
	// Headed follows a heading such as "**Output:**" or "// 执行结果".
	Headed
	// Declared is in evloop's own syntax.
	Declared
)

// Answer is what a snippet is said to print on one host.
type Answer struct {
	// Offset is where it begins in its file.
	Offset     int
	Confidence Confidence
	// Host is as for --host, or empty.
	Host      string
	Unordered bool
	// ExitOnly means that it says nothing of the lines.
	ExitOnly bool
	// Local means that it stands amid the code, and may be about one statement.
	Local bool
	// Note is set if it may be about one statement, or is the order marks of several.
	Note *Note
	// Options are those of a multiple choice, of which Orders has the chosen one.
	Options []Option
	// Words are those of the snippet. It is nil for a guess.
	Words *Vocabulary
	// Orders are the allowed outputs. There is at least one.
	Orders []Order
	// SharedExit is an exit code that is stated apart from the orders.
	SharedExit *Exit
}

// Option is one of a multiple choice.
type Option struct {
	Key, Text string
}

// Order is one allowed output.
type Order struct {
	Lines []string
	// Sequels are the comments that follow after blank lines. Each may go on with the answer, or be about something else.
	Sequels [][]string
	// IsTranscript means that it is one of several runs in a terminal.
	IsTranscript bool
	Exit         *Exit
	Slot         Slot

	// anyCase forgives a letter in the wrong case.
	anyCase bool
}

// Exit is a line such as "Exit: 1".
type Exit struct {
	Code int
	Span Span
}

// Span is a range of bytes in a file.
type Span struct {
	Start, End int
}

// ExitOf returns the exit code of an order, and whether it is stated. A lone "Exit:" holds for every order.
func (a *Answer) ExitOf(order int) (code int, stated bool) {
	if own := a.Orders[order].Exit; own != nil {
		return own.Code, true
	}
	var exits []*Exit
	for _, each := range a.Orders {
		if each.Exit != nil {
			exits = append(exits, each.Exit)
		}
	}
	switch {
	case len(exits) == 1:
		return exits[0].Code, true
	case a.SharedExit != nil:
		return a.SharedExit.Code, true
	}
	return 0, false
}
