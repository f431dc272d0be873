package explain

import (
	"strings"
	"testing"

	"evloop/engine"
	"evloop/hostnode"
)

func TestCompare(t *testing.T) {
	hosts := []engine.Host{node(t, hostnode.CommonJS, 24), node(t, hostnode.ESModule, 24), node(t, hostnode.CommonJS, 10)}
	const (
		allAgree   = "node-cjs@24 node-esm@24 node-cjs@10"
		esmApart   = "node-cjs@24 node-cjs@10 | node-esm@24"
		olderApart = "node-cjs@24 node-esm@24 | node-cjs@10"
	)
	for _, c := range []struct {
		name, code, columns, lacks string
		// differsAt counts lines from 1.
		differsAt int
	}{
		{"agreement", `setTimeout(log, 50, 'b'); log('a')`, allAgree, "", 0},
		{"clock readings", `const start = Date.now(); setTimeout(() => log(Date.now() - start), 50)`, allAgree, "", 0},
		{"a typo", `log('a'); lgo('b')`, allAgree, "", 0},
		{"ticks", `log(0); process.nextTick(log, 1); Promise.resolve(2).then(log)`, esmApart, "", 2},
		{"a missing global", `require('fs'); log('a')`, esmApart, "require is not defined", 0},
		{"a missing method", `Promise.any([1]).then(log)`, olderApart, "Promise.any is not a function", 0},
		{"a rejection that only warns", `(async () => queueMicrotask(() => log('a')))()`, olderApart, "queueMicrotask is not defined", 0},
		{"a swap before the lack", `(async () => { await Promise.resolve(); log(1) })(); Promise.resolve(2).then(log); setTimeout(() => queueMicrotask(log))`,
			olderApart, "queueMicrotask is not defined", 1},
		{"syntax", `log(log?.name)`, olderApart, "", 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			var trials []Trial
			for _, host := range hosts {
				trials = append(trials, try(t, host, c.code))
			}
			compared := Compare(trials)
			var columns []string
			lacks, differsAt := "", 0
			for _, column := range compared.Columns {
				columns, lacks = append(columns, strings.Join(column.Hosts(), " ")), lacks+column.Lacks
			}
			if d := compared.Difference; d != nil && d.Sides[0].Explanation != nil && d.Sides[1].Explanation != nil {
				differsAt = d.Index + 1
			} else if d != nil {
				t.Errorf("line %d differs without an explanation", d.Index+1)
			}
			if got := strings.Join(columns, " | "); got != c.columns || lacks != c.lacks || differsAt != c.differsAt {
				t.Errorf("columns %q, lacking %q, differing at %d", got, lacks, differsAt)
			}
		})
	}
}
