package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/options"
	"evloop/cmd/evloop/internal/render"
)

type hostList struct {
	Schema int        `json:"schema"`
	Hosts  []hostInfo `json:"hosts"`
}

type hostInfo struct {
	Name     string   `json:"name"`
	Summary  string   `json:"summary"`
	Versions []string `json:"versions"`
	Default  string   `json:"default"`
	Modules  []string `json:"modules"`
}

func newHostsCommand() *cobra.Command {
	format := "text"
	cmd := &cobra.Command{
		Use:   "hosts",
		Short: "List the hosts, their versions and what each models",
		Example: `  evloop hosts
  evloop hosts --format=json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("hosts lists every host and takes no argument; leave out %q", args[0])
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			list := hostList{Schema: render.Schema}
			for _, kind := range hosts.All() {
				list.Hosts = append(list.Hosts, hostInfo{kind.Name, kind.Summary, kind.Versions, kind.Default, kind.Modules()})
			}
			if format == "json" {
				return render.WriteJSON(cmd.OutOrStdout(), list)
			}
			return list.write(cmd.OutOrStdout(), screenOf(os.Stdout))
		},
	}
	cmd.Flags().Var(options.OneOf(&format, "FORMAT", "text", "json"), "format", "text or json")
	completeFlagValues(cmd)
	return cmd
}

func (l hostList) write(out io.Writer, screen render.Screen) error {
	lines := []string{"host\tversions\tdefault\twhat it is"}
	for _, host := range l.Hosts {
		lines = append(lines, strings.Join([]string{host.Name, strings.Join(host.Versions, ", "), cmp.Or(host.Default, "any"), host.Summary}, "\t"))
	}
	// Neighbours that model the same modules share a paragraph.
	var names []string
	for i, host := range l.Hosts {
		names = append(names, host.Name)
		if i+1 < len(l.Hosts) && slices.Equal(host.Modules, l.Hosts[i+1].Modules) {
			continue
		}
		if len(host.Modules) > 0 {
			lines = append(lines, "", "Built-in modules of "+strings.Join(names, " and ")+":",
				screen.Paragraph("  ", strings.Join(host.Modules, ", ")))
		}
		names = nil
	}
	lines = append(lines, "", screen.Paragraph("", "Choose one with --host=NAME[@VERSION]. With no --host, the extension, "+
		"package.json, module syntax and use of browser globals decide; --host=node leaves only the module format open. "+
		"A browser without a version runs like Chromium, and explores what either browser or the standard allows. An API that is not modelled is refused by name."))

	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if _, err := fmt.Fprintln(table, strings.Join(lines, "\n")); err != nil {
		return err
	}
	return table.Flush()
}
