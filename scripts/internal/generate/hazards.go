package generate

// harmlessHazards uses random sources and clocks only in ways that cannot change what any runtime prints.
var harmlessHazards = grammar{
	"statement": {
		{weight: 1, text: "void [$random, $clock];"},
		{weight: 1, text: "if ($random < 1) log($label);"},
		{weight: 1, text: "{\n  const start = Date.now();\n  if (Date.now() - start < 60000) log($label);\n}"},
		{weight: 2, text: "log($label + $presence);"},
		{weight: 2, text: "{\n  $work\n  log($label + result);\n}"},
	},
	"random": equallyLikely("Math.random()", "root[~Math][~random]()"),
	"clock":  equallyLikely("Date.now()", "new Date().toISOString()", "root[~Date][~now]()"),
}

// nodeHazards reaches what schedules code by computed names.
var nodeHazards = grammar{
	"statement": {
		{weight: 1, text: "root[~process][~nextTick](log, $label);"},
		{weight: 1, text: "(root[~queueMicrotask] || process.nextTick)(() => log($label));"},
		{weight: 1, text: "if ($presence) {\n  $block\n} else {\n  $block\n}"},
		{weight: 1, needs: immediates, text: "root[~setImmediate](log, $label);"},
		{weight: 1, needs: timers, text: "root[~setTimeout](log, $delay, $label);"},
	},
	"promise": {
		{weight: 1, text: "(Promise[~allSettled] || Promise.all).call($class, $items)"},
		{weight: 1, text: "(Promise[~any] || Promise.race).call($class, $items)"},
		{weight: 1, text: "(Promise[~try] ? Promise[~try](log, $label) : $promise)"},
		{weight: 1, text: "(Array[~fromAsync] ? Array[~fromAsync]([$label]) : $promise)"},
	},
	"random": {{weight: 1, text: "process.pid % 2 / 2"}},
	"clock":  {{weight: 1, text: "process.hrtime()"}, {weight: 1, since: 18, text: "performance.now()"}},
}

var browserHazards = grammar{
	"statement": {
		{weight: 1, text: "root[~queueMicrotask]($callback);"},
		{weight: 1, text: "root[~setTimeout]($callback, $delay);"},
		{weight: 1, text: "root[~scheduler][~postTask]($callback);"},
		{weight: 1, text: "(root[~setImmediate] || root[~requestAnimationFrame])($callback);"},
		{weight: 1, text: "($presence ? queueMicrotask : setTimeout)($callback);"},
	},
	"random": equallyLikely("crypto.getRandomValues(new Uint8Array(1))[0] / 256"),
	"clock":  equallyLikely("performance.now()", "performance.timeOrigin"),
}
