package main

import (
	"fmt"
	"time"
)

// Each program starts n operations that have nothing to do with each other, and prints once all have ended.
var independentPrograms = []struct{ name, host, code string }{
	{"`Promise.all` of reads", "node", `const fs = require('fs/promises');
Promise.all(Array.from({ length: n }, () => fs.readFile(__filename))).then((files) => console.log(files.length));`},
	{"`Promise.all` of fetches", "node", allFetches},
	{"`Promise.all` of fetches", "browser", allFetches},
	{"Callbacks with a counter", "node", `const fs = require('fs'), sizes = [];
let left = n;
for (let i = 0; i < n; i++) {
  fs.readFile(__filename, (error, content) => {
    sizes[i] = content.length;
    if (--left === 0) console.log(sizes.length);
  });
}`},
}

const allFetches = `const get = (i) => fetch('https://example.com/' + i).then((response) => response.json());
Promise.all(Array.from({ length: n }, (_, i) => get(i))).then((bodies) => console.log(bodies.length));`

// measureIndependent holds the schedules of each size to those of the smallest, times the square of their ratio.
func measureIndependent(folder string, t *table) error {
	const smallest, sizeForRun = 5, 20
	t.begin("Operations", "Host", "n", "`explore`", "Wall time", "Schedules", "`run`")
	for _, p := range independentPrograms {
		var fewest int
		for _, n := range []int{smallest, 10, sizeForRun, 50} {
			file, err := write(folder, "independent.js", fmt.Sprintf("const n = %d;\n%s\n", n, p.code))
			if err != nil {
				return err
			}
			whole, err := explore(file, 20*time.Second, "--host="+p.host)
			if err != nil {
				return err
			}
			short, err := ask("run", file, "--host="+p.host)
			if err != nil {
				return err
			}
			if n == smallest {
				fewest = whole.Schedules
			}
			if n == sizeForRun {
				short.Verdict = t.expect(short.Verdict, "fixed")
			}
			t.row(p.name, p.host, fmt.Sprint(n), t.expect(whole.Verdict, "fixed"), duration(whole.wall),
				t.atMost(float64(whole.Schedules), float64(fewest*n*n/(smallest*smallest))), short.Verdict+" in "+duration(short.wall))
		}
	}
	return nil
}
