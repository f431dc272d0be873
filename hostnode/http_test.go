package hostnode

import (
	"strings"
	"testing"

	"evloop/engine"
)

// Node would answer 408 and close the connection, at some time in the second minute.
func TestASilentConnectionDoesNotOutlastTheDefaultTimeLimit(t *testing.T) {
	output, result := runOnThread(t, DefaultVersion, `
		require('http').createServer().listen(8080, '127.0.0.1', () => {
			const socket = require('net').connect(8080, '127.0.0.1').resume();
			setTimeout(() => { console.log(socket.destroyed); process.exit(); }, 120_000);
		});`, runToEnd)
	if output != "" || result.Status != engine.Refused || !strings.Contains(result.Cause, "headersTimeout") {
		t.Errorf("printed %q and ended %s with %q", output, result.Status, result.Cause)
	}
}

func TestASocketsHandleShowsNothingOfGo(t *testing.T) {
	output, result := runOnThread(t, DefaultVersion, `
		const socket = require('net').connect(8080, '127.0.0.1').on('error', () => {});
		const { handle } = Object.getOwnPropertySymbols(socket).map((key) => socket[key]).find((value) => value?.handle);
		console.log(Object.keys(handle).length, typeof handle.Loop, typeof handle.Serve);`, runToEnd)
	if output != "0 undefined undefined\n" {
		t.Errorf("printed %q and ended %s with %q", output, result.Status, result.Cause)
	}
}
