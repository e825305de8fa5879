package pauselog

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.uber.org/zap/buffer"
	"go.uber.org/zap/zapcore"
)

// A decorator is one bracketed column before a message. They print in this order, however they were given.
type decorator uint8

const (
	decorateTime decorator = iota
	decorateUTCTime
	decorateUptime
	decorateTimeMillis
	decorateUptimeMillis
	decorateTimeNanos
	decorateUptimeNanos
	decorateHostname
	decoratePID
	decorateTID
	decorateLevel
	decorateTags
	decoratorCount
)

type decoratorSet uint16

const defaultDecorators decoratorSet = 1<<decorateUptime | 1<<decorateLevel | 1<<decorateTags

func (s decoratorSet) has(d decorator) bool { return s&(1<<d) != 0 }

// TimeLayout is that of the decorators time and utctime.
const TimeLayout = "2006-01-02T15:04:05.000-0700"

func parseDecorators(list string) (decoratorSet, error) {
	list = strings.ToLower(list)
	switch list {
	case "":
		return defaultDecorators, nil
	case "none":
		return 0, nil
	}
	long := strings.Fields("time utctime uptime timemillis uptimemillis timenanos uptimenanos hostname pid tid level tags")
	short := strings.Fields("t utc u tm um tn un hn p ti l tg")
	var set decoratorSet
	for name := range strings.SplitSeq(list, ",") {
		d := max(slices.Index(long, name), slices.Index(short, name))
		if d < 0 {
			return 0, fmt.Errorf("invalid decorator %q (the decorators are %s)", name, strings.Join(long, ", "))
		}
		set |= 1 << d
	}
	return set, nil
}

// lineEncoder is the zap encoder of HotSpot's lines: decorators, then the message.
type lineEncoder struct {
	zapcore.Encoder // takes fields, which text lines do not have
	decorators      decoratorSet
	widths          [decoratorCount]int // the widest value so far
	start           time.Time
	hostname, pid   string
	buffers         buffer.Pool
}

func newLineEncoder(decorators decoratorSet, start time.Time) *lineEncoder {
	e := &lineEncoder{
		Encoder:    zapcore.NewConsoleEncoder(zapcore.EncoderConfig{}),
		decorators: decorators,
		start:      start,
		pid:        strconv.Itoa(os.Getpid()),
		buffers:    buffer.NewPool(),
	}
	if decorators.has(decorateHostname) {
		e.hostname, _ = os.Hostname() // a nameless host gets an empty column
	}
	return e
}

func (e *lineEncoder) Clone() zapcore.Encoder {
	clone := *e
	return &clone
}

func (e *lineEncoder) EncodeEntry(entry zapcore.Entry, _ []zapcore.Field) (*buffer.Buffer, error) {
	line := e.buffers.Get()
	for d := range decoratorCount {
		if e.decorators.has(d) {
			value := e.decoration(d, entry)
			e.widths[d] = max(e.widths[d], len(value))
			line.AppendString(fmt.Sprintf("[%-*s]", e.widths[d], value))
		}
	}
	if e.decorators != 0 {
		line.AppendByte(' ')
	}
	line.AppendString(OneLine(entry.Message))
	line.AppendByte('\n')
	return line, nil
}

func (e *lineEncoder) decoration(d decorator, entry zapcore.Entry) string {
	uptime := entry.Time.Sub(e.start)
	switch d {
	case decorateTime:
		return entry.Time.Format(TimeLayout)
	case decorateUTCTime:
		return entry.Time.UTC().Format(TimeLayout)
	case decorateUptime:
		return fmt.Sprintf("%.3fs", uptime.Seconds())
	case decorateTimeMillis:
		return fmt.Sprintf("%dms", entry.Time.UnixMilli())
	case decorateUptimeMillis:
		return fmt.Sprintf("%dms", uptime.Milliseconds())
	case decorateTimeNanos:
		return fmt.Sprintf("%dns", entry.Time.UnixNano())
	case decorateUptimeNanos:
		return fmt.Sprintf("%dns", uptime.Nanoseconds())
	case decorateHostname:
		return e.hostname
	case decoratePID, decorateTID: // an actor has no OS thread of its own
		return e.pid
	case decorateLevel:
		return levelName(entry.Level)
	default:
		return entry.LoggerName
	}
}

// OneLine escapes unprintable characters, so that no name in a message can start a line of its own.
func OneLine(message string) string {
	var line strings.Builder
	for _, r := range message {
		if strconv.IsPrint(r) {
			line.WriteRune(r)
		} else {
			line.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return line.String()
}
