package network

import (
	"cmp"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"fmt"
	"hash"
	"net/url"
	"path"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/dop251/goja"

	"evloop/engine"
	"evloop/engine/web"
	"evloop/hostbrowser/internal/lazy"
	"evloop/hostbrowser/internal/loop"
	"evloop/hostbrowser/internal/profile"
)

// File is the answer to a request for a script, an image or a style sheet.
type File struct {
	engine.Source
	// Body is what was sent, of which Text is the reading as UTF-8.
	Body    string
	Address *url.URL
	// IsUnknown: it is on another origin, and no stub supplies it.
	IsFound, IsUnknown bool
	Arrives            engine.Instant
}

// Client makes the requests of one agent.
type Client struct {
	Site *Site
	// OnScript is told of the code of each script that is requested, before any of it runs.
	OnScript loop.Hook[func(text string)]
	// The rest are set for a worker. Address is its script's, and Via is the loop that does its loading, if that is the page's.
	Address         *url.URL
	HasOpaqueOrigin bool
	Via             *loop.Loop

	agent   *engine.Agent
	loop    *loop.Loop
	profile *profile.Loading

	// movedTo is the address that the history has given the page, if any.
	movedTo *url.URL
	// scripts holds the address of each file of code, which is the base of its imports.
	scripts map[string]*url.URL
	// gaps is how much the earlier requests typically delay the next.
	gaps time.Duration
}

// NewClient tells the loop that responses share one task source, and so run in the order in which they arrive.
func NewClient(agent *engine.Agent, l *loop.Loop, p *profile.Loading, site *Site) *Client {
	l.OrderedSources = append(l.OrderedSources, Source)
	return &Client{agent: agent, loop: l, profile: p, Site: site, scripts: map[string]*url.URL{}}
}

// Source is the task source of responses.
const Source = "networking"

// ResolveInDocument resolves a URL of the document's. It returns nil for a reference that is no URL.
func (c *Client) ResolveInDocument(reference string) *url.URL {
	return c.Site.Resolve(reference, cmp.Or(c.movedTo, c.Site.PageAddress))
}

// BaseOf returns what the imports of a file of code are resolved against.
func (c *Client) BaseOf(file string) *url.URL { return cmp.Or(c.scripts[file], c.Site.PageAddress) }

// NoteScript records where a file of code came from.
func (c *Client) NoteScript(file File) { c.scripts[file.Path] = file.Address }

// Request answers at once, and says when the answer arrives if it is asked for at an instant.
func (c *Client) Request(address *url.URL, at engine.Instant) File {
	file := File{Address: address, Arrives: at}
	switch stub := c.Site.stubFor(address); {
	case c.Site.IsEntry(address):
		file.Source, file.IsFound = c.Site.Entry, true
	case stub != nil:
		file.Path, file.Text, file.IsFound = path.Join(path.Dir(c.Site.Markup.Path), path.Base(stub.Name)), string(stub.Body), true
		if latency := stub.Latencies(); stub.HasLatency {
			file.Arrives = c.agent.Within(at, latency.Min, latency.Middle(), latency.Max)
		} else {
			file.Arrives = c.agent.After(at, profile.OtherOriginCost)
		}
	case IsOnSite(address):
		file.Path, file.Arrives = address.Path, c.agent.After(at, c.NextFileCost())
		file.Text, file.IsFound = c.readSibling(address)
	default:
		file.IsUnknown, file.Arrives = true, c.agent.After(at, profile.OtherOriginCost)
	}
	file.Body, file.Text = file.Text, strings.TrimPrefix(file.Text, "\ufeff")
	return file
}

// NextFileCost is the wait for one more file of the page's.
func (c *Client) NextFileCost() engine.Cost {
	cost := c.profile.FileCost
	cost.Typical = min(cost.Typical+c.gaps, cost.Max/2)
	c.gaps += c.profile.FileGap
	return cost
}

func (c *Client) readSibling(address *url.URL) (text string, isFound bool) {
	content, err := c.agent.Files().ReadFile(address.Path)
	if _, isMissing := errors.AsType[syscall.Errno](err); err != nil && !isMissing {
		c.loop.Refuse("loading " + c.Site.NameOf(address) + ": " + err.Error())
	}
	return string(content), err == nil
}

// RequestScript is FetchScript for code that is to run in this agent.
func (c *Client) RequestScript(address *url.URL, at engine.Instant) File {
	c.AwaitPage()
	file := c.FetchScript(address, at)
	c.ExpectScript(file)
	return file
}

// ExpectScript is told of a file of code before any of it runs.
func (c *Client) ExpectScript(file File) {
	c.NoteScript(file)
	for _, hook := range c.OnScript {
		hook(file.Text)
	}
}

// FetchScript is Request for code, and refuses code that it cannot see.
func (c *Client) FetchScript(address *url.URL, at engine.Instant) (file File) {
	if address.Scheme == "blob" || address.Scheme == "data" {
		file = c.readUnnamedScript(address, at)
		file.Body = file.Text
	} else {
		file = c.Request(address, at)
	}
	switch {
	case file.IsUnknown && address.Opaque != "":
		c.loop.Refuse("a script from " + c.Site.NameOf(address))
	case file.IsUnknown:
		c.loop.Refuse("the script " + address.String() + ", which is on another origin; --stub URL=FILE supplies its code")
	case !file.IsFound:
		c.agent.Note(c.Site.NameOf(address) + " names no file, so that script failed to load.")
	}
	return file
}

// readUnnamedScript reads a blob: or data: URL. Its path is made up, with the extension of its type.
func (c *Client) readUnnamedScript(address *url.URL, at engine.Instant) File {
	file, key := File{Address: address, Arrives: c.agent.After(at, profile.NetworkCosts["memory"])}, address.String()
	known := &c.Site.unnamedScripts
	if !slices.Contains(*known, key) {
		*known = append(*known, key)
	}
	file.Path = path.Join(path.Dir(c.Site.Entry.Path), fmt.Sprintf("%s-%d", address.Scheme, slices.Index(*known, key)+1))
	if found, ok := web.CallExport(c.agent, "internal/unnamed-scripts", "read", c.agent.Runtime().ToValue(key)).(*goja.Object); ok {
		file.Path, file.Text, file.IsFound = file.Path+found.Get("extension").String(), found.Get("text").String(), true
	}
	return file
}

// OnArrival queues a task for a file, which nothing orders against the other files.
func (c *Client) OnArrival(trace *engine.Task, at engine.Instant, body func()) {
	c.loop.Expect(&loop.Task{Source: loop.ScriptSource, Trace: trace, Body: body}, c.loop.NewQueue(), at)
}

// AwaitPage holds up a worker until the page is between two tasks, in a browser whose page does a worker's loading.
func (c *Client) AwaitPage() {
	if c.Via != nil {
		c.Via.AwaitEndOfTurn(c.agent, "the page's thread")
	}
}

// integrityHashes are in order of strength, the strongest first.
var integrityHashes = []struct {
	name   string
	create func() hash.Hash
}{{"sha512", sha512.New}, {"sha384", sha512.New384}, {"sha256", sha256.New}}

var integrityToken = lazy.Regexp(`^(sha\d+)-([\w+/-]+)=*(\?.*)?$`)

// PassesIntegrity reports whether a file is what an integrity attribute asks for, and notes it if not.
// https://w3c.github.io/webappsec-subresource-integrity/#does-response-match-metadatalist
func (c *Client) PassesIntegrity(file File, metadata string, usesCORS bool) bool {
	if metadata == "" || !file.IsFound && !file.IsUnknown {
		return true
	}
	if strings.Contains(metadata, "sha-") { // Only Chromium knows these.
		c.loop.Refuse("an integrity attribute whose hash has a hyphen in its name")
	}
	isReadable := IsOnSite(file.Address) || file.Address.Opaque != "" || usesCORS
	for _, algorithm := range integrityHashes {
		digests := digestsIn(metadata, algorithm.name)
		if len(digests) == 0 {
			continue
		}
		sum := algorithm.create()
		sum.Write([]byte(file.Body))
		switch {
		case !isReadable:
			c.agent.Note(c.Site.NameOf(file.Address) + " failed to load, since an integrity attribute needs crossorigin for a file of another origin.")
		case file.IsUnknown || slices.Contains(digests, base64.RawStdEncoding.EncodeToString(sum.Sum(nil))):
			return true
		default:
			c.agent.Note(c.Site.NameOf(file.Address) + " failed to load, since it does not match its integrity attribute.")
		}
		return false
	}
	return true
}

// digestsIn returns them in plain base64 without padding.
func digestsIn(metadata, algorithm string) (digests []string) {
	for token := range strings.FieldsSeq(metadata) {
		if match := integrityToken().FindStringSubmatch(token); match != nil && match[1] == algorithm {
			digests = append(digests, strings.NewReplacer("-", "+", "_", "/").Replace(match[2]))
		}
	}
	return digests
}

// SiteExports is "native/site": the URLs of the page and of this agent, the file behind the path of a URL, and blob: URLs.
func (c *Client) SiteExports() web.Native {
	site, origin := c.Site, "http://"+host
	if c.HasOpaqueOrigin {
		origin = "null"
	}
	return web.Native{
		"origin": origin,
		"url":    func() string { return site.urlOfFile(site.Entry.Path) },
		"ownUrl": func() string { return site.Shown(cmp.Or(c.Address, c.movedTo, site.EntryAddress)) },
		"urlOf": func(file string) string {
			if address := c.scripts[file]; address != nil && address.Opaque != "" {
				return address.String()
			}
			return site.urlOfFile(file)
		},
		"moveTo": func(address string) {
			// Markup that was given beside the entry keeps its own folder until the path changes.
			if moved := site.Resolve(address, site.PageAddress); moved != nil && (c.movedTo != nil || moved.Path != site.Entry.Path) {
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
		"setObjectUrl": func(address string, blob *engine.SerializedValue) {
			c.AwaitPage()
			site.objectURLs[address] = blob
		},
		"deleteObjectUrl": func(address string) {
			c.agent.Sync()
			delete(site.objectURLs, address)
		},
		"getObjectUrl": func(address string) goja.Value {
			if c.agent.Sync(); site.objectURLs[address] == nil {
				return goja.Undefined()
			}
			return c.agent.Runtime().ToValue(site.objectURLs[address])
		},
	}.Accounted(c.agent.Footprint, "url", "ownUrl", "pathOf")
}

// arrival is the end of a wait that began in some turn of the loop.
type arrival struct {
	at   engine.Instant
	wait engine.Cost
	turn *engine.Task
}

// WaitExports is "native/network". Arrivals and tasks are opaque values.
func (c *Client) WaitExports() web.Native {
	return web.Native{
		// after is the end of a wait that starts now.
		"after": func(wait goja.Value) *arrival {
			cost := costOf(wait)
			return &arrival{c.agent.After(c.agent.Now(), cost), cost, c.loop.Turn.Task}
		},
		// expect queues a task for an arrival, or for now if that is later.
		"expect": func(t *loop.Task, queue string, end *arrival) {
			c.doubtBusyPage()
			rest := end.wait
			if end.turn != c.loop.Turn.Task {
				rest.Min = 0
			}
			c.loop.ExpectAfter(t, queue, c.agent.Later(c.agent.Now(), end.at), rest)
		},
		// cameBeforeTask decides whether an arrival had passed when the running task began.
		"cameBeforeTask": func(end *arrival) bool {
			return !c.agent.NotAfter(c.loop.Turn.Start, end.at, engine.Question{
				Yes: "a body was still on its way when its clones were read", No: "a body had arrived before its clones were read",
			})
		},
		"awaitPage": c.AwaitPage,
		"block":     func(wait goja.Value) { c.agent.Spend(costOf(wait)) },
	}.Accounted(c.agent.Footprint, "after", "expect")
}

// costOf takes the name of a row of the costs, or a stub's latency.
func costOf(wait goja.Value) engine.Cost {
	if goja.IsString(wait) {
		return profile.NetworkCosts[wait.String()]
	}
	return profile.StubCost(web.LatencyOf(wait))
}

// doubtBusyPage is for a worker's request or read, which Firefox passes through the page's thread while the worker goes on.
func (c *Client) doubtBusyPage() {
	if c.Via == nil {
		return
	}
	c.agent.Loose.GiveUpProof("a worker's request goes through the page")
	c.agent.Sync()
	question := engine.Question{Yes: "the page was free for a request of a worker's", No: "the page was busy during a request of a worker's"}
	if turn := c.Via.Turn; turn.IsRunning || !c.agent.NotAfter(turn.End, c.agent.Now().Add(profile.NetworkCosts["memory"].Max), question) {
		c.agent.Doubt("a worker's request or read waits for the busy page in Firefox, which evloop does not time")
	}
}
