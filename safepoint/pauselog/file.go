package pauselog

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
)

const (
	defaultFileCount = 5
	maxFileCount     = 1000
	defaultFileSize  = 20 * megabyte
)

// rotation says when a file is moved to a numbered archive. The zero value never rotates and never deletes.
type rotation struct {
	fileCount int    // archives to keep
	fileSize  uint64 // 0: rotate only at start
}

// logFile is a file that rotates as HotSpot's do: the live file keeps its name, and archives are PATH.0, PATH.1
// and so on, reused in a circle.
type logFile struct {
	rotation
	path        string
	file        *os.File
	written     uint64
	nextArchive int
}

func expandPath(pattern string, start time.Time) string {
	return strings.NewReplacer("%p", strconv.Itoa(os.Getpid()), "%t", start.Format("2006-01-02_15-04-05")).Replace(pattern)
}

// openLogFile opens path, first archiving what an earlier run left there.
func openLogFile(path string, r rotation) (*logFile, error) {
	f := &logFile{rotation: r, path: path}
	info, err := os.Lstat(path)
	if err == nil && !info.Mode().IsRegular() {
		f.rotation = rotation{} // a device, a pipe or a link such as /dev/stdout must stay where it is
		return f, f.open()
	}
	f.nextArchive = f.firstArchive()
	if err == nil && info.Size() > 0 {
		if err := f.archive(); err != nil {
			return nil, err
		}
	}
	return f, f.open()
}

func (f *logFile) open() error {
	file, err := os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err == nil {
		f.file = file
	}
	return err
}

func (f *logFile) archivePath(number int) string {
	digits := len(strconv.Itoa(max(f.fileCount-1, 0)))
	return fmt.Sprintf("%s.%0*d", f.path, digits, number)
}

// firstArchive returns the first unused archive number, or the oldest archive's if all are in use.
func (f *logFile) firstArchive() int {
	var oldest int
	var oldestTime time.Time
	for number := 0; f.fileCount == 0 || number < f.fileCount; number++ {
		info, err := os.Lstat(f.archivePath(number))
		if err != nil {
			return number
		}
		if number == 0 || info.ModTime().Before(oldestTime) {
			oldest, oldestTime = number, info.ModTime()
		}
	}
	return oldest
}

func (f *logFile) archive() error {
	if err := os.Rename(f.path, f.archivePath(f.nextArchive)); err != nil {
		return err
	}
	if f.fileCount > 0 {
		f.nextArchive = (f.nextArchive + 1) % f.fileCount
	}
	return nil
}

// Write takes whole lines, so that none is split between two files.
func (f *logFile) Write(line []byte) (int, error) {
	n, err := f.file.Write(line)
	f.written += uint64(n)
	if err == nil && f.fileCount > 0 && f.fileSize > 0 && f.written >= f.fileSize {
		err = f.rotate()
	}
	return n, err
}

// rotate keeps the old file in use if it cannot have a new one.
func (f *logFile) rotate() error {
	f.written = 0
	if err := f.archive(); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	old := f.file
	if err := f.open(); err != nil {
		return err
	}
	return old.Close()
}

func (f *logFile) Close() error { return f.file.Close() }
