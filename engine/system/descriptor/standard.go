package descriptor

import (
	"io"
	"os"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"
)

// stream is standard input, output or error.
type stream struct {
	file   *os.File // nil if it is no file; holding it keeps it open
	number int
	writer io.Writer

	// A reader that is no file is copied into a pipe on first use, so that waiting for it can be ended.
	reader io.Reader
	piping sync.Once
	// failure is the reader's, and stands for the end of the pipe.
	failure atomic.Pointer[error]
}

// useFile avoids File.Fd, which may put the file in blocking mode.
func (s *stream) useFile(file *os.File) {
	s.file, s.number = file, -1
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { s.number = int(fd) }) // a closed file keeps -1, and fails when used
	}
}

func (s *stream) readFrom(r io.Reader) {
	if file, isFile := r.(*os.File); isFile {
		s.useFile(file)
	} else {
		s.reader, s.number = r, -1
	}
}

func (s *stream) writeTo(w io.Writer) {
	if file, isFile := w.(*os.File); isFile {
		s.useFile(file)
	} else {
		s.writer, s.number = w, -1
	}
}

func (s *stream) host() int {
	if s.reader != nil {
		s.piping.Do(s.pipe)
	}
	return s.number
}

func (s *stream) pipe() {
	var ends [2]int
	if unix.Pipe2(ends[:], unix.O_CLOEXEC) != nil {
		return // reads fail with EBADF
	}
	s.number = ends[0]
	go func() {
		feed := os.NewFile(uintptr(ends[1]), "stdin")
		if _, err := io.Copy(feed, s.reader); err != nil {
			s.failure.Store(&err)
		}
		_ = feed.Close()
	}()
}

func (s *stream) close() error {
	s.piping.Do(func() {})
	if s.reader == nil || s.number < 0 {
		return nil
	}
	return unix.Close(s.number)
}

// Writer is what fd writes to if that is no file, and otherwise nil.
func (t *Table) Writer(fd FD) io.Writer {
	if isStandard(fd) {
		return t.standard[fd].writer
	}
	return nil
}

// IsFile is false for a standard stream that is a plain reader or writer. Unlike Host, it does not start to read stdin.
func (t *Table) IsFile(fd FD) bool { return !isStandard(fd) || t.standard[fd].file != nil }
