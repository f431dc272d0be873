package viewer

// What follows is the JSON that the page's script reads. Steps go by their IDs, from 1, and all else by its index.

// Page is all that a page shows.
type Page struct {
	Title string `json:"title"`
	// Switch says what the runs are: "Order", "Host", or nothing if there is only one.
	Switch string `json:"switch,omitempty"`
	Remark string `json:"remark,omitempty"`
	// Internals says that the page starts with no step folded.
	Internals bool      `json:"internals,omitzero"`
	Listings  []listing `json:"listings"`
	Runs      []runData `json:"runs"`
}

type listing struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

type runData struct {
	Name    string  `json:"name"`
	Host    string  `json:"host"`
	Verdict verdict `json:"verdict,omitzero"`
	// Note says what brings this run about.
	Note string `json:"note,omitempty"`
	// Race words the two callbacks that decide for this order, first to last.
	Race []string `json:"race,omitempty"`
	// Rejection says why the host does not start the snippet. There is then no trace.
	Rejection string `json:"rejection,omitempty"`
	// Forks says, for each other run, where a switch from it to this one lands.
	Forks     []fork      `json:"forks,omitempty"`
	Loop      loop        `json:"loop,omitzero"`
	Diagnoses []diagnosis `json:"diagnoses,omitempty"`
	Ending    ending      `json:"ending,omitzero"`
	// Files turns a place's file into an index of the listings, or -1.
	Files []int `json:"files,omitempty"`
	trace
	// printed is the start of the output, as why counts its lines.
	printed []string
}

type verdict struct {
	Word    string `json:"word"`
	Meaning string `json:"meaning"`
}

type fork struct {
	// Step is 0 if the two runs agree.
	Step int `json:"step"`
	// Line is the first line of output that differs, from 1, or 0.
	Line int    `json:"line,omitzero"`
	Text string `json:"text"`
	// Why is apart from Text, which quotes output, because it names steps as "#3".
	Why string `json:"why,omitempty"`
}

type loop struct {
	Phases []phase `json:"phases"`
	// Before and After stand outside the cycle.
	Before phase `json:"before,omitzero"`
	After  phase `json:"after,omitzero"`
	// Drained are the queues that are emptied after each callback. Queues are those that are shown even if unused.
	Drained []string `json:"drained"`
	Queues  []string `json:"queues"`
}

type phase struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

type ending struct {
	// Answered is false for a refusal or a limit.
	Answered bool `json:"answered"`
	// Lead, Time and Rest make a sentence. The page words the time, as it does the clock's.
	Lead string  `json:"lead"`
	Time float64 `json:"time"`
	Rest string  `json:"rest"`
	// Thrown is where the error that Rest speaks of was thrown.
	Thrown *place   `json:"thrown,omitempty"`
	Notes  []string `json:"notes,omitempty"`
	// Cut says that the page holds only the start of the run.
	Cut string `json:"cut,omitempty"`
}

// diagnosis is shown at its steps, and at the end.
type diagnosis struct {
	Kind  string `json:"kind"`
	Text  string `json:"text"`
	Steps []int  `json:"steps,omitempty"`
}

type trace struct {
	Agents []string `json:"agents,omitempty"`
	Steps  []step   `json:"steps,omitempty"`
	Stops  []stop   `json:"stops,omitempty"`
	Items  []item   `json:"items,omitempty"`
	Lines  []line   `json:"lines,omitempty"`
	// Stacks begin with the empty one.
	Stacks []stack `json:"stacks,omitempty"`
}

type place struct {
	File int `json:"file"`
	Line int `json:"line"`
}

type step struct {
	Agent int    `json:"agent,omitzero"`
	Phase string `json:"phase"`
	Queue string `json:"queue"`
	Label string `json:"label"`
	At    place  `json:"at"`
	By    int    `json:"by,omitzero"`
	Why   string `json:"why"`
	// Stop is the one at which it begins.
	Stop int `json:"stop"`
	// Follows is the task's first step, if this is a later one, such as a second listener of an event.
	Follows int `json:"follows,omitzero"`
	// Folded means that it is shown only with the internals. Without them, Own replaces some fields of a step that stays.
	Folded bool      `json:"folded,omitzero"`
	Own    *ownTerms `json:"own,omitempty"`
}

type ownTerms struct {
	Label string `json:"label"`
	At    place  `json:"at"`
	By    int    `json:"by"`
	// Through counts the folded steps between By and this one.
	Through int `json:"through,omitzero"`
}

type stopKind string

const (
	begins  stopKind = "begin"
	prints  stopKind = "print"
	reports stopKind = "report"
	throws  stopKind = "throw"
	arrives stopKind = "arrive"
	queues  stopKind = "queue"
	cancels stopKind = "cancel"
	changes stopKind = "change"
	paints  stopKind = "paint"
	ends    stopKind = "end"
)

// stop is a moment at which the reader can pause.
type stop struct {
	Kind  stopKind `json:"kind"`
	Step  int      `json:"step"`
	Time  float64  `json:"time"`
	Stack int      `json:"stack,omitzero"`
	Text  string   `json:"text,omitempty"`
	Items []int    `json:"items,omitempty"`
	// At is where an uncaught error was thrown.
	At place `json:"at,omitzero"`
}

// item waits in a queue from one stop until just before another. Until is -1 if it never leaves.
type item struct {
	Agent int     `json:"agent,omitzero"`
	Queue string  `json:"queue"`
	Label string  `json:"label"`
	At    place   `json:"at"`
	Due   float64 `json:"due,omitzero"`
	From  int     `json:"from"`
	Until int     `json:"until"`
	// Turn orders the items of a queue.
	Turn int `json:"turn,omitzero"`
	// Step is the first that it becomes.
	Step int `json:"step,omitzero"`
	// Settled means that it had been waiting for a promise.
	Settled bool `json:"settled,omitzero"`
}

// line is a line of output, which several stops may have written.
type line struct {
	// Stream is "stdout", "stderr" or "report".
	Stream string `json:"stream"`
	Parts  []part `json:"parts"`
}

type part struct {
	Stop int    `json:"stop"`
	Text string `json:"text"`
}

type stack struct {
	Frames []frame `json:"frames"`
	Cut    bool    `json:"cut,omitzero"`
}

type frame struct {
	Name string `json:"name"`
	At   place  `json:"at"`
}
