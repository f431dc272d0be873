package hostnode

import (
	"testing"

	"evloop/engine"
)

func TestACallbackCanBeReadBackHoweverManyWait(t *testing.T) {
	output, result := runOnThread(t, DefaultVersion, `
		let wrong = 0;
		for (let i = 0; i < 15000; i++) {
			const callback = () => i;
			if (setTimeout(callback, 1)._onTimeout !== callback || setImmediate(callback)._onImmediate !== callback) wrong++;
		}
		console.log(wrong);`, runToEnd)
	if output != "0\n" || result.Status != engine.Finished {
		t.Errorf("printed %q and ended %s with %q", output, result.Status, result.Cause)
	}
}
