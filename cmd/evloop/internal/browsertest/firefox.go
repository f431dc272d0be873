package browsertest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// firefox drives that browser through Marionette, its own protocol: each message is a length, a colon and JSON.
type firefox struct {
	connection net.Conn
	replies    *bufio.Reader
}

// firefoxPreferences let it choose a free port, and keep it off the network.
const firefoxPreferences = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
`

// InFirefox starts that browser.
func InFirefox(t testing.TB) Page {
	binary := find(t, "EVLOOP_NEED_FIREFOX", "firefox-esr", "firefox")
	profile, err := os.MkdirTemp("", "evloop-firefox") //nolint:usetesting // Its other processes may write there after its end, which fails a TempDir.
	check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(profile) })
	check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o600))
	command := exec.Command(binary, "--headless", "--marionette", "--no-remote", "--profile", profile)
	command.Env = append(os.Environ(), "HOME="+profile)
	check(t, command.Start())
	t.Cleanup(func() { _, _ = command.Process.Kill(), command.Wait() })

	var port []byte
	for deadline := time.Now().Add(3 * time.Minute); len(port) == 0 && time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
	}
	connection, err := net.Dial("tcp", "127.0.0.1:"+string(bytes.TrimSpace(port)))
	check(t, err)
	t.Cleanup(func() { _ = connection.Close() })
	f := firefox{connection, bufio.NewReader(connection)}
	_, err = f.receive() // It begins with a greeting.
	check(t, err)
	check(t, f.do("NewSession", `{"timeouts":{"script":840000}}`))
	check(t, f.do("SetWindowRect", `{"width":1366,"height":850}`))
	return Page{t, f}
}

func (f firefox) receive() ([]byte, error) {
	if err := f.connection.SetReadDeadline(time.Now().Add(15 * time.Minute)); err != nil {
		return nil, err
	}
	var length int
	if _, err := fmt.Fscanf(f.replies, "%d:", &length); err != nil {
		return nil, err
	}
	message := make([]byte, length)
	_, err := io.ReadFull(f.replies, message)
	return message, err
}

// call returns the value of a command's result. Its parameters are JSON.
func call[T any](f firefox, command, parameters string) (T, error) {
	var result struct{ Value T }
	message := fmt.Sprintf(`[0,1,"WebDriver:%s",%s]`, command, parameters)
	if _, err := fmt.Fprintf(f.connection, "%d:%s", len(message), message); err != nil {
		return result.Value, err
	}
	var reply [4]json.RawMessage
	received, err := f.receive()
	if err == nil {
		err = json.Unmarshal(received, &reply)
	}
	if err == nil && string(reply[2]) != "null" {
		err = fmt.Errorf("%s: %s", command, reply[2])
	}
	if err == nil {
		err = json.Unmarshal(reply[3], &result)
	}
	return result.Value, err
}

func (f firefox) do(command, parameters string) error {
	_, err := call[json.RawMessage](f, command, parameters)
	return err
}

func (f firefox) open(url string) error { return f.do("Navigate", `{"url":`+Literal(url)+`}`) }
func (f firefox) reload() error         { return f.do("Refresh", `{}`) }

func (f firefox) click(selector string) error {
	element, err := call[struct {
		ID string `json:"element-6066-11e4-a52e-4f735466cecf"`
	}](f, "FindElement", `{"using":"css selector","value":`+Literal(selector)+`}`)
	if err != nil {
		return err
	}
	return f.do("ElementClick", `{"id":`+Literal(element.ID)+`}`)
}

func (f firefox) press(keys string, withControl bool) error {
	const control = '\ue009'
	around := func(key rune, within string) string {
		return fmt.Sprintf(`{"type":"keyDown","value":%s},%s{"type":"keyUp","value":%[1]s},`, Literal(string(key)), within)
	}
	var actions string
	for _, key := range keys {
		actions += around(key, "")
	}
	if withControl {
		actions = around(control, actions)
	}
	return f.do("PerformActions", `{"actions":[{"type":"key","id":"keys","actions":[`+strings.TrimSuffix(actions, ",")+`]}]}`)
}

func (f firefox) evaluate(expression string) (json.RawMessage, error) {
	script := asJSON(expression) + ".then((text) => arguments[0]({ text }), (error) => arguments[0]({ thrown: `${error}` }))"
	result, err := call[struct{ Text, Thrown string }](f, "ExecuteAsyncScript", `{"script":`+Literal(script)+`,"args":[]}`)
	if err == nil && result.Thrown != "" {
		err = errors.New(result.Thrown)
	}
	return json.RawMessage(result.Text), err
}
