package network

import (
	"cmp"
	"path"
	"strings"
	"time"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/profile"
)

// SiteExports is "native/site": the URLs of the page and of this agent, and the file behind the path of a URL.
func (c *Client) SiteExports() web.Native {
	site, origin := c.site, "http://"+host
	if c.HasOpaqueOrigin {
		origin = "null"
	}
	return web.Native{
		"origin": origin,
		"url":    func() string { return site.urlOfFile(site.Entry.Path) },
		"ownUrl": func() string { return site.Shown(cmp.Or(c.Address, c.movedTo, site.EntryAddress())) },
		"urlOf": func(file string) string {
			if address := c.scripts[file]; address != nil && address.Opaque != "" {
				return address.String()
			}
			return site.urlOfFile(file)
		},
		"moveTo": func(address string) {
			// Markup that was given beside the entry keeps its own folder until the path changes.
			if moved := site.Resolve(address, site.PageAddress()); moved != nil && (c.movedTo != nil || moved.Path != site.Entry.Path) {
				moved.Fragment, moved.RawFragment, c.movedTo = "", "", moved
			}
		},
		// It is empty for code that is in no file.
		"lineOf": func(file string, line int) string {
			text, _ := c.agent.Files().ReadFile(FileOfScript(file))
			if lines := strings.Split(string(text), "\n"); line >= 1 && line <= len(lines) {
				return lines[line-1]
			}
			return ""
		},
		"pathOf": func(urlPath string) string {
			if c.HasOpaqueOrigin {
				c.agent.Refuse("a request to the page's server from a worker of a data: URL")
			}
			if strings.HasSuffix(urlPath, "/") {
				urlPath += "index.html"
			}
			return path.Join(site.root, path.Join("/", urlPath))
		},
	}
}

// ObjectURLExports is "native/object-urls", the store that a page shares with its workers.
func (c *Client) ObjectURLExports() web.Native {
	return web.Native{
		"set": func(address string, blob *engine.SerializedValue) {
			c.AwaitPage()
			c.site.objectURLs[address] = blob
		},
		"delete": func(address string) {
			c.agent.Sync()
			delete(c.site.objectURLs, address)
		},
		"get": func(address string) goja.Value {
			if c.agent.Sync(); c.site.objectURLs[address] == nil {
				return goja.Undefined()
			}
			return c.agent.Runtime().ToValue(c.site.objectURLs[address])
		},
	}
}

// WaitExports is "native/network". Instants and tasks are opaque values.
func (c *Client) WaitExports() web.Native {
	return web.Native{
		// after is the instant at which a wait that starts now ends.
		"after": func(wait goja.Value) engine.Instant { return c.agent.After(c.agent.Now(), costOf(wait)) },
		// expect queues a task for an instant, or for now if that is later.
		"expect": func(t *loop.Task, queue string, at engine.Instant) {
			c.doubtBusyPage()
			c.loop.Expect(t, queue, c.agent.Later(c.agent.Now(), at))
		},
		// cameBeforeTask decides whether an instant had passed when the running task began.
		"cameBeforeTask": func(at engine.Instant) bool {
			return !c.agent.NotAfter(c.loop.Turn.Start, at, engine.Question{
				Yes: "a body was still on its way when its clones were read", No: "a body had arrived before its clones were read",
			})
		},
		"awaitPage": c.AwaitPage,
		"block":     func(wait goja.Value) { c.agent.Spend(costOf(wait)) },
	}
}

// costOf takes the name of a row of the costs, or a stub's latency in milliseconds.
func costOf(wait goja.Value) engine.Cost {
	if goja.IsString(wait) {
		return profile.NetworkCosts[wait.String()]
	}
	return profile.StubCost(time.Duration(wait.ToFloat() * float64(time.Millisecond)))
}

// doubtBusyPage is for a worker's request or read, which Firefox passes through the page's thread while the worker goes on.
func (c *Client) doubtBusyPage() {
	if c.Via == nil {
		return
	}
	c.agent.Sync()
	question := engine.Question{Yes: "the page was free for a request of a worker's", No: "the page was busy during a request of a worker's"}
	if turn := c.Via.Turn; turn.IsRunning || !c.agent.NotAfter(turn.End, c.agent.Now().Add(profile.NetworkCosts["memory"].Max), question) {
		c.agent.Doubt("a worker's request or read waits for the busy page in Firefox, which evloop does not time")
	}
}
