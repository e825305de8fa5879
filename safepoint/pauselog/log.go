package pauselog

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"go.uber.org/zap/zapcore"
)

// Options describes the VM whose pauses are logged.
type Options struct {
	// Stdout and Stderr are written from a background goroutine, a line at a time. Nil discards.
	Stdout, Stderr io.Writer
	Start          time.Time // the zero of uptime; now if unset
	Collector      Collector
	RegionSize     uint64 // in bytes; G1 only
}

// Log is the set of open pause logs. Its methods may be called from any goroutine.
type Log struct {
	options Options
	text    textLog
	json    jsonLog
	sinks   []*sink
	files   []*logFile

	mutex   sync.Mutex
	changed sync.Cond
	queue   []Event
	closed  bool

	writer    sync.WaitGroup
	closeOnce sync.Once
	closeErr  error
}

// Open creates the outputs that c names, prints c's warnings on o.Stderr and logs the collector's name.
func Open(c Config, o Options) (*Log, error) {
	o.Stdout, o.Stderr = cmp.Or(o.Stdout, io.Discard), cmp.Or(o.Stderr, io.Discard)
	if o.Start.IsZero() {
		o.Start = time.Now()
	}
	l := &Log{options: o}
	l.changed.L = &l.mutex
	if err := l.openOutputs(c); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open the pause log: %w", err), l.closeFiles())
	}
	l.warn(c.warnings)
	if l.Enabled() {
		l.text.launch(time.Now())
		l.writer.Go(l.writeQueued)
	}
	return l, nil
}

func (l *Log) openOutputs(c Config) error {
	var cores []zapcore.Core
	for _, o := range c.outputs {
		out, err := l.openDestination(o.destination, o.rotation)
		if err != nil {
			return err
		}
		if f := newFilter(o.selections); len(f) > 0 {
			encoder := newLineEncoder(o.decorators, l.options.Start)
			cores = append(cores, filteredCore{zapcore.NewCore(encoder, l.addSink(out), traceLevel), f})
		}
	}
	l.text = textLog{zapcore.NewTee(cores...), l.options.Collector, l.options.RegionSize}

	l.json = jsonLog{zapcore.NewNopCore(), l.options.Start, l.options.Collector}
	if c.JSONFile != "" {
		out, err := l.openDestination(destination{path: c.JSONFile}, rotation{})
		if err != nil {
			return err
		}
		l.json.core = newJSONCore(l.addSink(out))
	}
	return nil
}

func (l *Log) openDestination(d destination, r rotation) (io.Writer, error) {
	switch d.stream {
	case stdout:
		return l.options.Stdout, nil
	case stderr:
		return l.options.Stderr, nil
	}
	// An absolute path lets rotation survive a change of directory.
	path, err := filepath.Abs(expandPath(d.path, l.options.Start))
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(l.files, func(f *logFile) bool { return f.path == path }) {
		return nil, fmt.Errorf("two logs would share the file %q", path)
	}
	file, err := openLogFile(path, r)
	if err != nil {
		return nil, err
	}
	l.files = append(l.files, file)
	return file, nil
}

func (l *Log) addSink(out io.Writer) *sink {
	s := &sink{out: out, stderr: l.options.Stderr}
	l.sinks = append(l.sinks, s)
	return s
}

func (l *Log) warn(warnings []string) {
	for _, warning := range warnings {
		core := zapcore.NewCore(newLineEncoder(defaultDecorators, l.options.Start), zapcore.AddSync(l.options.Stderr), traceLevel)
		textLog{core: core}.line(time.Now(), zapcore.WarnLevel, "logging", warning)
	}
}

// Enabled reports whether recorded pauses are written anywhere.
func (l *Log) Enabled() bool { return len(l.sinks) > 0 }

// Record queues a copy of e. It never waits for I/O, and the queue grows rather than drop an event.
// After Close it does nothing.
func (l *Log) Record(e Event) {
	if !l.Enabled() {
		return
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !l.closed {
		l.queue = append(l.queue, e.detached())
		l.changed.Signal()
	}
}

func (l *Log) writeQueued() {
	for batch := l.nextBatch(); len(batch) > 0; batch = l.nextBatch() {
		for _, e := range batch {
			e.writeTo(l.text, l.json)
		}
	}
}

// nextBatch waits for events. It returns none once the log is closed and drained.
func (l *Log) nextBatch() []Event {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for len(l.queue) == 0 && !l.closed {
		l.changed.Wait()
	}
	batch := l.queue
	l.queue = nil
	return batch
}

// Close writes every recorded pause and a summary of final, then closes the files. Its error includes failed
// writes, which have already been reported on Stderr. Later calls return the same result.
func (l *Log) Close(final Usage) error {
	l.closeOnce.Do(func() {
		l.mutex.Lock()
		l.closed = true
		l.changed.Signal()
		l.mutex.Unlock()
		exitTime := time.Now()
		l.writer.Wait()

		if l.Enabled() {
			l.text.exit(exitTime, final)
		}
		l.closeErr = l.closeFiles()
		for _, s := range l.sinks {
			l.closeErr = errors.Join(l.closeErr, s.failure)
		}
	})
	return l.closeErr
}

func (l *Log) closeFiles() (err error) {
	for _, f := range l.files {
		err = errors.Join(err, f.Close())
	}
	return err
}
