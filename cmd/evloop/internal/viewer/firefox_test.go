package viewer

import (
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"evloop/cmd/evloop/internal/browsertest"
)

func TestThePageInFirefox(t *testing.T) {
	f := browsertest.InFirefox(t)
	file := filepath.Join(t.TempDir(), "page.html")
	check(t, os.WriteFile(file, []byte(pageOfOutcomes(t, configOf(t, "race.js", race))), 0o600))
	f.Open((&url.URL{Scheme: "file", Path: filepath.ToSlash(file)}).String())
	f.Shows("#position, #verdict b", "Race|Step 1 of 4")
	f.Click("#next-step")
	f.Press(browsertest.Right)
	f.Shows(".line.current .number, .printed code, #position", "1|then|Step 2 of 4")
	f.Shows("[data-queue=timer] .item .label, .block.current .label", "setTimeout 0 (1 ms)|then callback")
	f.Press("2")
	f.Shows("#heading, .fork .caption", "#3 setImmediate callback line 3|Decides")
	f.Press(browsertest.End)
	f.Shows(".printed code", "then|immediate|timeout")
	f.Click(".printed")
	f.Shows("#chain .link", "#1 race.js|#2 then callback")
	f.Click("#first")
	f.Press(" ")
	f.Shows("#play", "Pause")
}
