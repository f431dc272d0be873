package check

// Coverage counts the fences of Markdown. One is checked if any of its answers is.
type Coverage struct {
	Total   int `json:"total"`
	Checked int `json:"checked"`
	// Unchecked counts the others by the kind of their first skip, or else as "incomplete" or "error".
	Unchecked map[Kind]int `json:"unchecked"`

	// The latest fence, and what it is counted as. That is empty once it is checked.
	file   string
	line   int
	reason Kind
}

// add takes the results of a fence one after another.
func (c *Coverage) add(r Result) {
	if r.Fence == 0 {
		return
	}
	reason := r.Kind
	switch r.Status {
	case Incomplete, Invalid:
		reason = Kind(r.Status)
	case Passed, Failed, Updated:
		reason = ""
	}
	switch {
	case c.file != r.File || c.line != r.Fence:
		if c.Total++; c.Unchecked == nil {
			c.Unchecked = map[Kind]int{}
		}
	case c.reason == "" || reason != "":
		return
	default:
		if c.Unchecked[c.reason]--; c.Unchecked[c.reason] == 0 {
			delete(c.Unchecked, c.reason)
		}
	}
	if c.file, c.line, c.reason = r.File, r.Fence, reason; reason == "" {
		c.Checked++
	} else {
		c.Unchecked[reason]++
	}
}
