package options

import (
	"strings"

	"github.com/spf13/pflag"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/input"
)

// usualHosts are what compare takes without --host.
var usualHosts = []hosts.Spec{{Name: "node-cjs"}, {Name: "node-esm"}, {Name: "node-cjs", Version: "10"}, {Name: "browser"}}

// UsualHosts names the hosts that compare takes without --host.
func UsualHosts() string { return joinSpecs(usualHosts) }

// Comparison holds the flags of evloop compare.
type Comparison struct {
	*Command
	named []hosts.Spec
}

// ForCompare returns the defaults of evloop compare.
func ForCompare() *Comparison {
	c := newCommand("show every line and step", "text", "json", "html")
	c.limits.schedules = verdictSchedules
	return &Comparison{Command: c}
}

// TakeSeveralHosts changes the --host that Define has added.
func (c *Comparison) TakeSeveralHosts(commandLine *pflag.FlagSet) {
	host := commandLine.Lookup("host")
	host.Value, host.Usage = severalHosts(&c.named), "the hosts, with commas between (repeatable)"
}

// Hosts lists what to compare. It comes after Request, which reads the snippet's comment.
func (c *Comparison) Hosts(snippet input.Snippet) (on []hosts.Request) {
	for _, spec := range c.specs(snippet) {
		request := hosts.RequestFor(spec, "--host", snippet, c.page.neededBy())
		request.AnyScript = len(c.named) == 0 && spec != c.Host
		on = append(on, request)
	}
	return on
}

// specs may list the snippet's own host, which is that of its comment, or else empty, to be inferred.
func (c *Comparison) specs(snippet input.Snippet) []hosts.Spec {
	switch own := []hosts.Spec{c.Host}; {
	case len(c.named) == 1:
		return append(own, c.named...)
	case len(c.named) > 1:
		return c.named
	case snippet.IsPage() || c.page.neededBy() != "":
		return hosts.Browsers(c.Host)
	case c.Host != hosts.Spec{}:
		return append(own, usualHosts...)
	}
	return usualHosts
}

// severalHosts adds to its target each time that it is set.
func severalHosts(target *[]hosts.Spec) Value[[]hosts.Spec] {
	parse := func(text string) ([]hosts.Spec, error) {
		specs := *target
		for name := range strings.SplitSeq(text, ",") {
			spec, err := hosts.Parse(strings.TrimSpace(name))
			if err != nil {
				return nil, err
			}
			specs = append(specs, spec)
		}
		return specs, nil
	}
	return Value[[]hosts.Spec]{target, "NAMES", parse, joinSpecs, hosts.Specs()}
}

func joinSpecs(specs []hosts.Spec) string {
	names := make([]string, len(specs))
	for i, spec := range specs {
		names[i] = spec.String()
	}
	return strings.Join(names, ", ")
}
