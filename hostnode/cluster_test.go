package hostnode

import (
	"strings"
	"testing"

	"evloop/engine"
)

func TestASearchDoubtsWhatTheKernelDistributes(t *testing.T) {
	host, err := New(CommonJS, DefaultVersion)
	if err != nil {
		t.Fatal(err)
	}
	for policy, doubted := range map[string]bool{"SCHED_NONE": true, "SCHED_RR": false} {
		entry := engine.Source{Path: "/main.js", Text: `const cluster = require('cluster');
			cluster.schedulingPolicy = cluster.` + policy + `;
			if (cluster.isPrimary) cluster.fork().on('listening', () => cluster.disconnect());
			else require('net').createServer().listen(0);`}
		explorer, err := engine.NewExplorer(host, engine.Config{Entry: entry}, nil)
		if err != nil || explorer.Result().Status != engine.Finished {
			t.Fatal(policy, err)
		}
		if doubt := explorer.Explore(engine.Bounds{MaxSchedules: 1}).Doubt; strings.Contains(doubt, "kernel") != doubted {
			t.Errorf("%s: the doubt is %q", policy, doubt)
		}
	}
}
