package pauselog

import (
	"fmt"
	"io"
)

// A sink takes the lines of one output. A failed write is reported once and later lines are still tried, since a
// full disk may gain room.
type sink struct {
	out     io.Writer
	stderr  io.Writer
	failure error
	torn    bool // the last line was cut short
}

func (s *sink) Write(line []byte) (int, error) {
	text := line
	if s.torn {
		text = append([]byte{'\n'}, line...)
	}
	n, err := s.out.Write(text)
	if n > 0 {
		s.torn = text[n-1] != '\n'
	}
	if err != nil && s.failure == nil {
		s.failure = err
		_, _ = fmt.Fprintf(s.stderr, "ajvm: the pause log may be incomplete: %v\n", err) // nowhere else to report
	}
	return len(line), nil
}

// Sync has nothing to do: lines are not buffered.
func (s *sink) Sync() error { return nil }
