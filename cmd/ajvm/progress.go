package main

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// awaitWithProgress receives from a channel. Meanwhile it tells a terminal how a long search is getting on, and leaves nothing there.
func awaitWithProgress[T any](done <-chan T, progress func() string) T {
	const eraseLine = "\r\x1b[K"
	size, err := unix.IoctlGetWinsize(int(os.Stderr.Fd()), unix.TIOCGWINSZ)
	if err != nil {
		return <-done
	}
	began := time.Now()
	for ticks, shown := time.Tick(time.Second/2), false; ; shown = true {
		select {
		case result := <-done:
			if shown {
				fmt.Fprint(os.Stderr, eraseLine)
			}
			return result
		case <-ticks:
			// A line that wraps could not be erased.
			line := fmt.Sprintf("%s (%.0f s)", progress(), time.Since(began).Seconds())
			if size.Col > 0 {
				line = line[:min(len(line), int(size.Col)-1)]
			}
			fmt.Fprint(os.Stderr, eraseLine, line)
		}
	}
}
