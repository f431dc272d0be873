package hostbrowser

import (
	"cmp"

	"evloop/engine"
	"evloop/hostbrowser/internal/profile"
)

// runLoosely is Main in a loose run. That can make no choice, so the possible browsers race: each is an event, the first
// of those picks the browser, and the last opens the page.
func (t *tab) runLoosely(agent *engine.Agent, isModule bool) (err error) {
	if len(t.config.Inputs) > 0 {
		agent.Loose.GiveUpProof("the user gives input")
	}
	browsers := profile.All
	if t.profile != nil {
		browsers = []*profile.Profile{t.profile}
	}
	var choice engine.Cell
	left := len(browsers)
	for _, browser := range browsers {
		agent.Loose.Offer(engine.Offer{Label: browser.Title, Run: func() {
			agent.Footprint.Write(&choice)
			if t.profile, left = cmp.Or(t.profile, browser), left-1; left == 0 {
				_, _, err = t.openPage(agent, isModule)
			}
		}})
	}
	agent.Loose.RunOffers(func() bool { return left > 0 || t.backlog.HasEvents() })
	return err
}
