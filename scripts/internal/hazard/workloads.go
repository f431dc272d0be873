package hazard

import "time"

const (
	numbers = "const data = Array.from({ length: $n }, (_, i) => (i * 7919) % 100003);"
	words   = "const data = Array.from({ length: $n }, (_, i) => 'w' + ((i * 7919) % 100003));"
	records = "const data = Array.from({ length: $n }, (_, i) => ({ id: (i * 7919) % 100003, name: 'n' + i }));"
	keyed   = "const data = {}; for (let i = 0; i < $n; i++) data['k' + i] = i;"
	text    = "const data = 'some words, '.repeat($n);"
	bytes   = "const data = Buffer.alloc($n, 'some words');"
	each    = "for (let i = 0; i < $n; i++) "
)

var (
	modern   = Limit{Since: 18}
	nodeOnly = Limit{NodeOnly: true}
)

var workloads = []workload{
	{perMillisecond: 2300, setUp: records, run: "const result = JSON.stringify(data).length;"},
	{perMillisecond: 4000, setUp: records, run: "const result = JSON.stringify(data, null, 2).length;"},
	{perMillisecond: 2300, setUp: records, run: "const result = JSON.stringify(data, (key, value) => value).length;"},
	{perMillisecond: 1200, setUp: `const data = '[' + '{"id":1,"tags":["a","b"]},'.repeat($n) + '0]';`, run: "const result = JSON.parse(data).length;"},
	{perMillisecond: 1800, setUp: "const data = '[' + '1.5,'.repeat($n) + '0]';", run: "const result = JSON.parse(data, (key, value) => value).length;"},
	{perMillisecond: 10000, setUp: text, run: "const result = JSON.parse(JSON.stringify(data)).length;"},

	{perMillisecond: 3100, setUp: numbers, run: "const result = data.sort()[1];"},
	{perMillisecond: 3500, setUp: numbers, run: "const result = data.sort((a, b) => a - b)[1];"},
	{perMillisecond: 2300, setUp: words, run: "const result = data.sort()[1];"},
	{perMillisecond: 2800, setUp: records, run: "const result = data.sort((a, b) => b.id - a.id)[1].id;"},
	{perMillisecond: 10000, setUp: numbers, run: "const result = Float64Array.from(data).sort()[1];"},

	{perMillisecond: 1600, setUp: text, run: `const result = data.replace(/\w+/g, 'x').length;`},
	{perMillisecond: 430, setUp: text, run: `const result = data.replace(/(\w)(\w*)/g, (all, first, rest) => first.toUpperCase() + rest).length;`},
	{perMillisecond: 2000, setUp: text, run: `const result = data.match(/[a-z]+/g).length;`},
	{perMillisecond: 2400, setUp: text, run: `const result = data.split(/[\s,]+/).length;`},
	{perMillisecond: 1500, setUp: words, run: `const result = data.filter((word) => /^w\d*7$/.test(word)).length;`},
	{perMillisecond: 1200, Limit: modern, setUp: text, run: `const result = [...data.matchAll(/(\w+),/g)].length;`},
	{perMillisecond: 1100, growth: quadratic, setUp: "const data = ' '.repeat($n) + 'x';", run: `const result = data.search(/\s+$/);`},
	{perMillisecond: 14, growth: exponential, setUp: "const data = 'a'.repeat($n) + '!';", run: "const result = data.search(/^(a+)+$/);"},

	{perMillisecond: 4800, run: "let built = ''; " + each + "built += i; const result = built.indexOf('#');"},
	{perMillisecond: 1100, run: "let built = ''; " + each + "built += `<li>${i / 4}</li>`; const result = built.length;"},
	{perMillisecond: 3100, setUp: numbers, run: "const result = data.join().length;"},
	{perMillisecond: 780, setUp: text, run: "const result = data.split('').reverse().join('').length;"},
	{perMillisecond: 33000, setUp: text, run: "const result = data.toUpperCase().lastIndexOf('#');"},
	{perMillisecond: 9700, setUp: text, run: "const result = encodeURIComponent(data).length;"},
	{perMillisecond: 2000, setUp: numbers, run: "const result = data.map((x) => x.toFixed(2).padStart(12)).length;"},

	{perMillisecond: 2200, run: "const map = new Map(); " + each + "map.set('k' + i, i); const result = map.size;"},
	{perMillisecond: 5400, run: "const set = new Set(); " + each + "set.add(i * 3); const result = set.size;"},
	{perMillisecond: 2000, setUp: words, run: "const result = [...new Set(data)].length;"},
	{perMillisecond: 1300, setUp: records, run: "const result = new Map(data.map((r) => [r.id, r])).size;"},

	{perMillisecond: 1300, run: keyed + " const result = data.k1;"},
	{perMillisecond: 4600, setUp: keyed, run: "const result = Object.keys(data).length;"},
	{perMillisecond: 1100, setUp: keyed, run: "const result = Object.entries(data).length;"},
	{perMillisecond: 2700, setUp: keyed, run: "let result = 0; for (const key in data) result += data[key];"},
	{perMillisecond: 1200, setUp: keyed, run: "const result = Object.assign({}, data).k1;"},

	{perMillisecond: 1400, setUp: keyed, run: "const result = { ...data }.k1;"},
	{perMillisecond: 400, setUp: records, run: "const result = data.map((r) => ({ ...r, seen: true })).length;"},
	{perMillisecond: 4400, setUp: text, run: "const result = [...data].length;"},
	{perMillisecond: 640, growth: quadratic, run: "let list = []; " + each + "list = [...list, i]; const result = list.length;"},
	{perMillisecond: 110, growth: quadratic, setUp: words, run: "const result = data.reduce((all, word) => ({ ...all, [word]: 1 }), {}).w0;"},
	{perMillisecond: 1300, growth: quadratic, setUp: numbers, run: "const result = data.filter((x, i) => data.indexOf(x) === i).length;"},
	{perMillisecond: 3700, growth: quadratic, longest: 2 * time.Millisecond, run: "const list = []; " + each + "list.unshift(i); const result = list.length;"},

	{perMillisecond: 830, Limit: modern, setUp: records, run: "const result = structuredClone(data).length;"},
	{perMillisecond: 150, Limit: modern, setUp: keyed, run: "const result = structuredClone(data).k1;"},
	{perMillisecond: 760, Limit: modern, longest: 2 * time.Millisecond, run: "let result; " + each + "result = structuredClone({ i }).i;"},
	{perMillisecond: 27000, Limit: modern, setUp: text, run: "const result = new TextDecoder().decode(new TextEncoder().encode(data)).length;"},

	{perMillisecond: 370000, Limit: nodeOnly, longest: time.Millisecond, setUp: bytes, run: "const result = data.toString('hex').length;"},
	{perMillisecond: 470000, Limit: nodeOnly, longest: time.Millisecond, setUp: bytes, run: "const result = Buffer.from(data.toString('base64'), 'base64').length;"},
	{perMillisecond: 380000, Limit: nodeOnly, longest: time.Millisecond, setUp: bytes, run: "const result = Buffer.concat([data, data, data]).indexOf('#');"},
	{perMillisecond: 460, Limit: nodeOnly, setUp: words, run: "const result = Buffer.concat(data.map((word) => Buffer.from(word))).length;"},

	{perMillisecond: 1700, growth: quadratic, run: "let product = 1n; " + each + "product *= BigInt(i + 1); const result = Number(product % 1000003n);"},
	{perMillisecond: 17000, growth: quadratic, run: "const result = (7n ** $nn).toString().length;"},
	{perMillisecond: 8200, run: "let x = 1n; " + each + "x = (x * 48271n) % 2147483647n; const result = Number(x);"},
}
