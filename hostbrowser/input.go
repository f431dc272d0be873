package hostbrowser

// giveInput starts the user's actions, each once the page has settled. The page's loading calls it once, after load.
func (l *loop) giveInput() {
	if len(l.config.Inputs) > 0 {
		l.Refuse("user input")
	}
}
