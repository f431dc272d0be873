package racy

// A far timer is cleared once it has lost, so that a real run does not wait for it.
const (
	setDeadline  = "const deadline = setTimeout(() => $log, $gap);\n"
	beatDeadline = "\nsetTimeout(() => { $log; clearTimeout(deadline); }, «0|1|2»);"
)

var workScenes = []string{
	"$setUp\n" + setDeadline + "$work" + beatDeadline,
	"$setUp\n" + setDeadline + "$work" + beatDeadline + "\nconsole.log($label, result);",
	"$setUp\n" + setDeadline + "«setImmediate|process.nextTick|setTimeout|Promise.resolve().then»(() => {\n$work" + beatDeadline + "\n});",
	"$setUp\n" + setDeadline + "$work\nsetImmediate(() => setImmediate(() => { console.log($label, result); clearTimeout(deadline); }));",
	"$setUp\nsetTimeout(() => $log, «2|3|4»);\n$work\nsetTimeout(() => console.log($label, result), 1);",
}

var timedWorkScenes = []string{
	"$setUp\nconst start = $now;\n$work\nconsole.log($label, result, $now - start);",
	"$setUp\nconst start = $now;\n$work\nif ($now - start «<|>» $gap) $log;\nelse setImmediate(() => $log);\nconsole.log($label, result);",
}

var loadingScenes = []string{
	"const deadline = setTimeout(() => $log, «3|8|12|15|20|25|35|50|70|100|150|200»);\n$load;" + beatDeadline,
	"const deadline = setTimeout(() => $log, «15|35|50|70|100|150|200»);\n$load;\n$load;" + beatDeadline,
	"const deadline = root[~setTimeout](() => $log, «8|12|30|200»);\nconst has = $presence;" + beatDeadline + "\nconsole.log($label, has);",
}

// unsteeredScenes make random values, and at most print them.
var unsteeredScenes = []string{
	"const unused = [$fraction, $id];\nsetTimeout(() => $log, 1);\n$log;",
	"const job = { id: $id, name: $label };\nsetImmediate(() => console.log(job.name));\n$log;",
	"const id = $id;\nsetImmediate(() => console.log($label, id, 'done'));\nconsole.log($label, id);",
	"console.log($label, $fraction);",
	"console.log($label, «Math.floor|Math.round»($fraction * «2|3|10|100»));",
}

// steeredScenes let a random value choose a branch, a word or a delay.
var steeredScenes = []string{
	"const pending = new Map([[$id, $label]]);\nsetImmediate(() => pending.forEach((name) => console.log(name)));",
	"console.log($label, $fraction «<|>» «0.1|0.5|0.9|1»);",
	"console.log($label, Math.floor($fraction * 6) === «1|2|3|4»);",
	"console.log($label, ['north', 'east', 'south', 'west'][Math.floor($fraction * 4)]);",
	"if ($fraction < «0|0.1|0.5|0.9|1|2») setImmediate(() => $log);\nelse process.nextTick(() => $log);\nPromise.resolve().then(() => $log);",
	"const x = $fraction;\nif (x > «0.2|0.3» && x < «0.45|0.6») $log;\n$log;",
	"switch (Math.floor($fraction * 5)) {\n  case «1|2|3»: $log;\n}\n$log;",
	"if (String($id).«includes|endsWith»('«1|4|7»')) $log;\n$log;",
	"for (let left = Math.floor($fraction * 3); left > 0; left--) $log;\n$log;",
	"console.log(['a', 'b', 'c'].map((name) => [$fraction, name]).sort((x, y) => x[0] - y[0]).map((pair) => pair[1]).join());",
	"const deadline = setTimeout(() => $log, «3|5|40»);\nsetTimeout(() => { $log; clearTimeout(deadline); }, $fraction * 10);",
}

var clockScenes = []string{
	"const start = $now;\nsetTimeout(() => {\n  if ($now - start «<|<=|>|>=» «2|4|5|6|8|12|15|50|1000») $log;\n  else $log;\n}, 5);",
	"const start = $now;\nsetTimeout(() => console.log($label, $now - start >= «1|8|9|10|11|20|100»), 10);",
	"const limit = $now + «1|5|10|20|500»;\nsetImmediate(() => ($now «<|>» limit ? $log : process.nextTick(() => $log)));",
	"const start = $now;\nsetTimeout(() => console.log($label, $now - start, 'ms'), «1|5»);",
	"const start = $now;\nsetTimeout(() => console.log($label, «Math.round|Math.floor»(($now - start) / «1|5|10|100|1000»)), «4|10»);",
	"const start = $now;\nconsole.log($label, $now «===|>=|>» start);",
	// A throttle.
	"let last = $now, ticks = 0;\nconst interval = setInterval(() => {\n  if ($now - last >= «1|3|5|40») { last = $now; $log; }\n" +
		"  if (++ticks === 3) clearInterval(interval);\n}, 3);",
	// A timer that makes up for lost time.
	"const start = $now;\nconst deadline = setTimeout(() => $log, «7|9|40»);\n" +
		"setTimeout(() => setTimeout(() => { $log; clearTimeout(deadline); }, 8 - ($now - start)), 2);",
	// Time slicers.
	"let left = 3;\n(function slice() {\n  const start = $now;\n  while (left > 0 && $now - start < «1|3|5|50») { spin(«1|2»); left--; }\n" +
		"  console.log($label, left);\n  if (left > 0) setImmediate(slice);\n})();",
	"let done = 0, sum = 0;\n(function slice() {\n  const end = $now + «1|5|50»;\n  do for (let i = 0; i < «100|20000»; i++) sum += i;\n" +
		"  while (++done < 4 && $now < end);\n  if (done < 4) setImmediate(slice);\n  else console.log($label, sum);\n})();\nsetImmediate(() => $log);",
	// Busy-waits.
	"let count = 0;\nfor (const end = $now + «1|2»; $now < end; ) count++;\nconsole.log($label, count);",
	"let count = 0;\nfor (const end = $now + «1|2»; $now < end; ) count++;\nif (count «> 0|> 1000|> 20000|> 1e9|% 2») $log;\n$log;",
	"const deadline = setTimeout(() => $log, «2|4|6|12|30»);\nconst start = $now;\nwhile ($now - start < «3|5»);" + beatDeadline,
}

var nameScenes = []string{
	"console.log($label, $presence, $presence);",
	"if ($presence) Promise.resolve().then(() => $log);\nelse setImmediate(() => $log);\nprocess[~nextTick](() => $log);\nPromise.resolve().then(() => $log);",
	"(root[~queueMicrotask] || root[~setImmediate])(() => $log);\nroot[~Promise][~resolve]()[~then](() => $log);",
	"const combine = Promise[~allSettled] || Promise[~all];\ncombine.call(Promise, [1]).then(() => $log);\nPromise.resolve().then(() => $log).then(() => $log);",
	"const make = Promise[~withResolvers];\nif (make) { const { promise, resolve } = make.call(Promise); promise.then(() => $log); resolve(); }\n" +
		"else root[~setTimeout](() => $log);\nPromise.resolve().then(() => $log);",
	"const collect = Array[~fromAsync] || (async (items) => items);\ncollect([1]).then(() => $log);\nPromise.resolve().then(() => $log).then(() => $log);",
}
