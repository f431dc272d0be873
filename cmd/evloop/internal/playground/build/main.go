// Build is the program behind scripts/playground. It writes the site into the folder that its argument names.
package main

import (
	"context"
	"fmt"
	"os"

	"evloop/cmd/evloop/internal/playground/site"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: scripts/playground DIR")
		os.Exit(2)
	}
	if err := site.Build(context.Background(), os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "playground:", err)
		os.Exit(1)
	}
}
