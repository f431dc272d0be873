package viewer

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// The keys, as WebDriver names them.
const (
	rightKey = "\ue014"
	endKey   = "\ue010"
)

func TestThePageInFirefox(t *testing.T) {
	f := startFirefox(t)
	f.open(pageOfOutcomes(t, configOf(t, "race.js", race)))
	f.shows("#position, #verdict b", "Race|Step 1 of 4")
	f.click("#next-step")
	f.press(rightKey)
	f.shows(".line.current .number, .printed code, #position", "1|then|Step 2 of 4")
	f.shows("[data-queue=timer] .item .label, .block.current .label", "setTimeout 0 (1 ms)|then callback")
	f.press("2")
	f.shows("#heading, .fork .caption", "#3 setImmediate callback line 3|Decides")
	f.press(endKey)
	f.shows(".printed code", "then|immediate|timeout")
	f.click(".printed")
	f.shows("#chain .link", "#1 race.js|#2 then callback")
	f.click("#first")
	f.press(" ")
	f.shows("#play", "Pause")
}

// firefox drives that browser through Marionette, its own protocol: each message is a length, a colon and JSON.
type firefox struct {
	t          *testing.T
	connection net.Conn
	replies    *bufio.Reader
}

// firefoxPreferences let it choose a free port, and keep it off the network.
const firefoxPreferences = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
`

// startFirefox skips the test if there is none, unless EVLOOP_NEED_FIREFOX is set.
func startFirefox(t *testing.T) firefox {
	binary, err := exec.LookPath("firefox-esr")
	if err != nil {
		binary, err = exec.LookPath("firefox")
	}
	if err != nil && os.Getenv("EVLOOP_NEED_FIREFOX") == "" {
		t.Skip("the page is not tested in Firefox, which is not on PATH; .ci/install-browsers installs it")
	}
	check(t, err)
	profile, err := os.MkdirTemp("", "evloop-firefox") //nolint:usetesting // Its other processes may write there after its end, which fails a TempDir.
	check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(profile) })
	check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o600))
	command := exec.CommandContext(t.Context(), binary, "--headless", "--marionette", "--no-remote", "--profile", profile)
	command.Env = append(os.Environ(), "HOME="+profile)
	check(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() })

	deadline := time.Now().Add(3 * time.Minute)
	var port []byte
	for ; len(port) == 0 && time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
	}
	connection, err := net.Dial("tcp", "127.0.0.1:"+string(bytes.TrimSpace(port)))
	check(t, err)
	t.Cleanup(func() { _ = connection.Close() })
	check(t, connection.SetDeadline(deadline))
	f := firefox{t, connection, bufio.NewReader(connection)}
	f.receive() // It begins with a greeting.
	f.call("NewSession", `{}`)
	return f
}

func (f firefox) receive() []byte {
	var length int
	_, err := fmt.Fscanf(f.replies, "%d:", &length)
	check(f.t, err)
	message := make([]byte, length)
	_, err = io.ReadFull(f.replies, message)
	check(f.t, err)
	return message
}

// call returns the value of a command's result. Its parameters are JSON, with a %s for each text.
func (f firefox) call(command, parameters string, texts ...string) json.RawMessage {
	f.t.Helper()
	for _, text := range texts {
		quoted, err := json.Marshal(text)
		check(f.t, err)
		parameters = strings.Replace(parameters, "%s", string(quoted), 1)
	}
	message := fmt.Sprintf(`[0,1,"WebDriver:%s",%s]`, command, parameters)
	_, err := fmt.Fprintf(f.connection, "%d:%s", len(message), message)
	check(f.t, err)
	var reply [4]json.RawMessage
	if check(f.t, json.Unmarshal(f.receive(), &reply)); string(reply[2]) != "null" {
		f.t.Fatalf("%s: %s", command, reply[2])
	}
	var result struct{ Value json.RawMessage }
	check(f.t, json.Unmarshal(reply[3], &result))
	return result.Value
}

func (f firefox) open(page string) {
	file := filepath.Join(f.t.TempDir(), "page.html")
	check(f.t, os.WriteFile(file, []byte(page), 0o600))
	f.call("Navigate", `{"url":%s}`, (&url.URL{Scheme: "file", Path: filepath.ToSlash(file)}).String())
}

func (f firefox) click(selector string) {
	f.t.Helper()
	var element struct {
		ID string `json:"element-6066-11e4-a52e-4f735466cecf"`
	}
	check(f.t, json.Unmarshal(f.call("FindElement", `{"using":"css selector","value":%s}`, selector), &element))
	f.call("ElementClick", `{"id":%s}`, element.ID)
}

func (f firefox) press(key string) {
	f.t.Helper()
	f.call("PerformActions", `{"actions":[{"type":"key","id":"keys","actions":[{"type":"keyDown","value":%s},{"type":"keyUp","value":%s}]}]}`, key, key)
}

// shows holds the texts of the elements that a selector matches, with a bar between them, to what is wanted.
func (f firefox) shows(selector, want string) {
	f.t.Helper()
	const script = "return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent.trim()).join('|')"
	var got string
	if check(f.t, json.Unmarshal(f.call("ExecuteScript", `{"script":%s,"args":[%s]}`, script, selector), &got)); got != want {
		f.t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}
