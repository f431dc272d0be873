package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/evanw/esbuild/pkg/api"
)

// measureReact gives Chromium a bundle that is built beforehand, and stops its clock as soon as the click has rendered.
func measureReact(folder string, t *table) error {
	const rounds = 7
	component, err := programWithPackages("cmd/evloop/testdata/frameworks/counter.jsx")
	if err != nil {
		return err
	}
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{component}, Bundle: true, JSX: api.JSXAutomatic, Write: true, Outfile: filepath.Join(folder, "bundle.js"),
		Define: map[string]string{"process.env.NODE_ENV": `"production"`},
	})
	if len(built.Errors) > 0 {
		return errors.New(built.Errors[0].Text)
	}
	page, err := write(folder, "index.html", `<!doctype html><div id="root"></div><script src="bundle.js"></script>`)
	if err != nil {
		return err
	}
	var theirs, plain, whole []cost
	for range rounds {
		wall, chromiumErr := clickInChromium(page)
		output, outputErr := run(*evloop, "run", component, "--click=button", "--format=plain")
		verdict, verdictErr := run(*evloop, "run", component, "--click=button")
		if err := errors.Join(chromiumErr, outputErr, verdictErr); err != nil {
			return err
		}
		theirs, plain, whole = append(theirs, cost{wall: wall}), append(plain, output.cost), append(whole, verdict.cost)
	}
	chromium := median(theirs).wall
	t.begin("A React counter with one click", "Wall (CPU)", "Of Chromium's wall time")
	t.row("Headless Chromium", duration(chromium), "1")
	t.row("`evloop run --format=plain`", median(plain).String(), t.atMost(ratio(median(plain).wall, chromium), 1))
	t.row("`evloop run`, with the verdict", median(whole).String(), t.atMost(ratio(median(whole).wall, chromium), 1))
	return nil
}

func clickInChromium(page string) (time.Duration, error) {
	binary, err := exec.LookPath("chromium")
	if err != nil {
		return 0, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(binary), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	limited, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	allocator, stopAllocator := chromedp.NewExecAllocator(limited, options...)
	defer stopAllocator()
	browser, stopBrowser := chromedp.NewContext(allocator)
	defer stopBrowser()

	start := time.Now()
	if err := chromedp.Do(browser, chromedp.Navigate("file://"+page), chromedp.Click(chromedp.CSS("button"))); err != nil {
		return 0, err
	}
	text, err := chromedp.Run(browser, chromedp.Evaluate[string]("document.body.innerText"))
	if err == nil && text != "1" {
		err = fmt.Errorf("the counter shows %q in Chromium", text)
	}
	return time.Since(start), err
}
