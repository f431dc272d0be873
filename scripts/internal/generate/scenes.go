package generate

// raceFreeScenes sets tasks only in arrangements whose order no stall can change:
//
//   - Immediates alone, which are first in, first out.
//   - Timers of one duration alone, which share a list. Which of them run in one batch depends on the
//     clock. That shows after an uncaught exception, and in Node 10's drains, so those are left out.
//   - Immediates and timers that are set from a lone timer. These immediates go first, and set no tasks.
//     Before Node 22 the timer phase can repeat.
//   - Timers that are set in the order of their delays, and set no tasks.
//
// The one exception is a pair of timers that are 150 ms apart.
var raceFreeScenes = grammar{
	"firstScene": {
		{weight: 3, text: "$immediateScene"},
		{weight: 2, text: "$timerScene"},
	},
	"scene": {
		{weight: 6, text: "setImmediate(() => {\n  $immediateScene\n});"},
		{weight: 6, text: "setTimeout(() => {\n  $immediateScene\n}, $delay);"},
		{weight: 6, text: "setImmediate(() => {\n  $timerScene\n});"},
		{weight: 6, text: "setTimeout(() => {\n  $mixedScene\n}, $delay);", since: 22},
		{weight: 4, text: "setTimeout($loneCallback, 1);\nsetTimeout($loneCallback, 2);\nsetTimeout($loneCallback, 4);"},
		{weight: 1, text: "setTimeout($loneCallback, 151);\nsetTimeout($loneCallback, 1);"},
	},
	"loneCallback": {{weight: 1, text: "() => {\n  $tasklessCallback\n}"}},
	// Every one of these is 1 ms.
	"delay": {
		{weight: 4, text: "0"},
		{weight: 4, text: "1"},
		{weight: 1, text: "undefined"},
		{weight: 1, text: "-5"},
		{weight: 1, text: "'1'"},
		{weight: 1, text: "1.9", since: 18},
	},
	"statement": {
		{weight: 6, needs: immediates, text: "const #immediate = setImmediate(() => {\n  $callbackBody\n});"},
		{weight: 2, needs: immediates, text: "setImmediate(log, $label, $label);"},
		{weight: 2, text: "clearImmediate(@immediate);"},

		{weight: 6, needs: timers, since: 18, text: "const #timer = setTimeout(() => {\n  $callbackBody\n}, $delay);"},
		{weight: 2, needs: timers, text: "const #timer = setTimeout(log, $delay, $label, $label);"},
		{weight: 2, needs: timers, since: 18, text: "let #runs = 0;\nconst #interval = setInterval(() => {\n" +
			"  if (++#runs === 2) clearInterval(#interval);\n  $callbackBody\n}, $delay);"},
		{weight: 2, text: "clearTimeout(@timer);"},
		{weight: 1, text: "clearInterval(@interval);"},
		// A refresh from a tick would race: within a batch, Node picks the next timer before it drains.
		{weight: 2, since: 18, text: "setTimeout(() => @timer.refresh(), 1);"},

		{weight: 8, needs: both, text: "setImmediate($loneCallback);"},
		{weight: 8, needs: both, text: "setTimeout(() => {\n  $timersCallback\n}, $delay);"},
	},
	"promise": {
		{weight: 2, needs: immediates, text: "new Promise((resolve) => setImmediate(resolve, $label))"},
		{weight: 1, needs: immediates, since: 18, text: "timers.setImmediate($label)"},
		{weight: 2, needs: timers, since: 18, text: "new Promise((resolve) => setTimeout(resolve, $delay, $label))"},
		{weight: 1, needs: timers, since: 18, text: "timers.setTimeout(1, $label)"},
	},
}
