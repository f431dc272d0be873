package lower

// clockUse finds the loops that run until the clock says stop. The engine may let their iterations
// take longer, so that waiting five seconds needs no hundred million of them. A loop that this
// misses is still right, only slow.
type clockUse struct {
	// mentions counts the names met so far that read the clock or hold a reading.
	mentions int
	// tests counts the conditions that the clock alone decides.
	tests     int
	fromClock map[string]bool
}

func (c *clockUse) noteName(name string) {
	if name == "Date" || name == "performance" || name == "hrtime" || c.fromClock[name] {
		c.mentions++
	}
}

func (c *clockUse) noteProperty(name string) {
	if name == "now" || name == "hrtime" || name == "uptime" {
		c.mentions++
	}
}

// watch remembers a variable or function whose definition, walked by lower, involves the clock.
func (c *clockUse) watch(name string, lower func()) {
	before := c.mentions
	lower()
	if name != "" && c.mentions > before {
		c.fromClock[name] = true
	}
}
