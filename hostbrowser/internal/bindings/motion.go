package bindings

import (
	"slices"
	"strings"

	"evloop/engine/web"
)

var motionEvents = strings.Fields("transitionrun transitionstart transitionend transitioncancel animationstart animationiteration animationend animationcancel")

func (d *Document) noteIfMotion(eventType string) {
	if slices.Contains(motionEvents, eventType) {
		d.agent.Footprint.TouchAll()
		d.awaitsMotion = true
	}
}

// checkMotion runs after each task. Listening for these events is harmless on a page whose styles cannot cause one.
func (d *Document) checkMotion() {
	if !d.awaitsMotion || !d.renderer.Reflow.Styles().HasMotion {
		return
	}
	d.agent.Loose.GiveUpProof("the page has a transition or an animation")
	web.CallExport(d.agent, "dom/motion", "refuseIfHeard", d.agent.Runtime().ToValue(strings.Join(motionEvents, " ")))
}
