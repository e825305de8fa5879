package engine

import (
	"io"
	"os"
	"time"
)

// outputs lets threads, logs and child processes share the host's writers, and leave them alone once the program is over.
type outputs struct {
	turn chan struct{} // full during a Write
	over chan struct{}
}

func newOutputs() outputs { return outputs{make(chan struct{}, 1), make(chan struct{})} }

// guard leaves a file as it is, for the program to use its descriptor.
func (o outputs) guard(w io.Writer) io.Writer {
	if _, isFile := w.(*os.File); isFile {
		return w
	}
	return guardedWriter{o, w}
}

// shut waits for a Write that is under way, and fails all later ones.
func (o outputs) shut() {
	close(o.over)
	select {
	case o.turn <- struct{}{}:
	case <-time.After(patience):
	}
}

type guardedWriter struct {
	outputs
	to io.Writer
}

func (w guardedWriter) Write(data []byte) (int, error) {
	select {
	case w.turn <- struct{}{}:
		defer func() { <-w.turn }()
	case <-w.over:
	}
	select {
	case <-w.over:
		return 0, io.ErrClosedPipe
	default:
		return w.to.Write(data)
	}
}
