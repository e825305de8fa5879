package report

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
)

// longestLine bounds the memory that a line takes. A longer one is read in pieces, which are not log lines.
const longestLine = 1 << 17

// ErrNoLog says that a file has content, but no line of a pause log.
var ErrNoLog = errors.New("not a pause log: expected the output of -Xlog:gc or -Xlog:safepoint " +
	"(ajvm, or HotSpot 9 and later) or of --pause-log, as uncompressed UTF-8")

// Read summarises the log in r. It skips whatever is not a whole log line, such as the program's own output.
func Read(name string, r io.Reader) (*Summary, error) {
	fromText, fromJSON := textReader{figures: newFigures()}, jsonReader{figures: newFigures()}
	lines, blank := bufio.NewReaderSize(r, longestLine), true
	for number := 1; ; {
		raw, err := lines.ReadSlice('\n')
		if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
			return nil, err
		}
		line := strings.TrimPrefix(string(bytes.TrimSpace(raw)), "\ufeff")
		blank = blank && line == ""
		fromText.number, fromJSON.number = number, number
		// What starts first decides, since a thread's name further on may look like anything.
		if start := findEvent(line); start < 0 || hasMessage(line[:start]) {
			fromText.line(strings.ReplaceAll(line, "\u00a0", " ")) // as copied from a web page
		} else if err := fromJSON.line(line[start:]); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
		if errors.Is(err, io.EOF) {
			break
		} else if err == nil {
			number++
		}
	}
	switch fromText.endRun(); {
	case fromText.pauseless:
		return nil, fmt.Errorf("%s has ZGC's collections but not their pauses: log with -Xlog:gc* or -Xlog:safepoint", name)
	case fromJSON.recognised && fromText.repeats(fromJSON.figures):
		return fromJSON.summary(name), nil
	case fromJSON.lengths.count > 0:
		return nil, fmt.Errorf("%s has a JSON log and a text log of different pauses: give them as two files", name)
	case fromText.recognised || blank: // a run without a pause leaves an empty JSON log
		return fromText.summary(name), nil
	}
	return nil, fmt.Errorf("%s: %w", name, ErrNoLog)
}

// repeats reports whether text lines tell of no other pauses than a JSON log's, as when one run has written both.
func (r *textReader) repeats(json *figures) bool {
	if r.lengths.count == 0 {
		return true
	}
	near := func(a, b int) bool { return max(a-b, b-a) <= 1 } // the end may be cut
	return json.lengths.count > 0 && (near(r.lengths.count, json.lengths.count) || near(r.collections, json.collections)) &&
		r.worst[0].Total <= json.worst[0].Total+time.Microsecond
}
