package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// runWeighed is run, and adds up the peak resident memory of the process and its children. It needs Linux.
func runWeighed(arguments ...string) (r result, mebibytes float64, err error) {
	peaks, done := map[string]float64{}, make(chan struct{})
	var watcher sync.WaitGroup
	r, err = runWatched(func(pid int) {
		watcher.Go(func() {
			for {
				notePeaks(fmt.Sprint(pid), peaks)
				select {
				case <-done:
					return
				case <-time.After(10 * time.Millisecond):
				}
			}
		})
	}, arguments...)
	close(done)
	watcher.Wait()
	for _, peak := range peaks {
		mebibytes += peak
	}
	if err == nil && mebibytes == 0 {
		err = errors.New("cannot read a process's memory from /proc")
	}
	return r, mebibytes, err
}

// notePeaks ignores errors, since a process may end at any moment.
func notePeaks(pid string, peaks map[string]float64) {
	status, _ := os.ReadFile(filepath.Join("/proc", pid, "status"))
	_, line, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes float64
	if _, err := fmt.Sscan(line, &kibibytes); err == nil {
		peaks[pid] = kibibytes / 1024
	}
	lists, _ := filepath.Glob(filepath.Join("/proc", pid, "task", "*", "children"))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			notePeaks(child, peaks)
		}
	}
}
