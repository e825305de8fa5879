package report

import (
	"math"
	"strconv"
	"strings"
	"time"

	"actorjvm/safepoint/pauselog"
)

// A messageKind is told by how a text line starts after its decorators.
type messageKind uint8

const (
	foreign messageKind = iota
	gcMessage
	safepointMessage
	stoppedMessage
	lateMessage
	stallMessage
	launchMessage
	exitMessage
)

func classify(message string) (kind messageKind, rest string) {
	for kind, prefix := range [...]string{
		gcMessage:        "GC(",
		safepointMessage: `Safepoint "`,
		stoppedMessage:   "Total time for which application threads were stopped: ",
		lateMessage:      "Last of ",
		stallMessage:     "Allocation Stall (",
		launchMessage:    "Using ",
		exitMessage:      "Heap",
	} {
		if rest, ok := strings.CutPrefix(message, prefix); ok && prefix != "" {
			return messageKind(kind), rest
		}
	}
	return foreign, ""
}

// splitLine finds the first message in a line. Unfinished program output or a log shipper's prefix may precede the
// decorators, and stays with them.
func splitLine(line string) (decorators string, kind messageKind, rest string) {
	// Such output may itself start with these words, so they count only if nothing better follows.
	weak, weakRest := foreign, ""
	for at := 0; ; {
		switch kind, rest = classify(line[at:]); {
		case at == 0 && kind >= launchMessage:
			weak, weakRest = kind, rest
		case kind != foreign:
			return line[:at], kind, rest
		}
		end := strings.Index(line[at:], "] ")
		if end < 0 {
			return "", weak, weakRest
		}
		at += end + len("] ")
	}
}

func hasMessage(line string) bool {
	_, kind, _ := splitLine(line)
	return kind != foreign && kind < launchMessage
}

// timestamp reads the uptime decorator, or else the first one that is a time. A wall-clock time is not relative.
func timestamp(decorators string) (at time.Duration, relative, ok bool) {
	const longestUptime = 20 * 365 * 24 * time.Hour
	for rest := strings.TrimSuffix(decorators, " "); strings.HasSuffix(rest, "]"); {
		open := strings.LastIndexByte(rest, '[')
		if open < 0 {
			break
		}
		field := strings.TrimRight(rest[open+1:len(rest)-1], " ")
		rest = rest[:open]
		if field == "" || !isDigit(field[0]) {
			continue
		}
		if len(field) == len(pauselog.TimeLayout) {
			if t, err := time.Parse(pauselog.TimeLayout, field); err == nil {
				return time.Duration(t.UnixNano()), false, true
			}
		} else if d, isTime := parseDuration(field); isTime {
			// Seconds are always an uptime. The finer units may count from 1970 or from the machine's start.
			if at, relative, ok = d, d < longestUptime, true; isDigit(field[len(field)-2]) {
				break
			}
		}
	}
	return at, relative, ok
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// parseDuration reads "1.502ms", "0.477s" or "1693ns". HotSpot writes a decimal comma in some locales.
func parseDuration(text string) (time.Duration, bool) {
	if text == "" || !isDigit(text[0]) || !strings.HasSuffix(text, "s") {
		return 0, false
	}
	d, err := time.ParseDuration(strings.Replace(text, ",", ".", 1))
	return d, err == nil
}

// nanosAfter reads the figure in "LABEL 1693 ns". Without its unit a figure may have been cut short.
func nanosAfter(text, label string) (time.Duration, bool) {
	_, text, _ = strings.Cut(text, label)
	figure, _, whole := strings.Cut(text, " ns")
	n, err := strconv.ParseUint(figure, 10, 63)
	return time.Duration(n), whole && err == nil
}

// cutLastWord splits text at its last space.
func cutLastWord(text string) (rest, word string) {
	space := strings.LastIndexByte(text, ' ')
	return text[:max(space, 0)], text[space+1:]
}

// parseAmount reads a count, or a size such as "19648K", and returns what follows it.
func parseAmount(text string) (amount uint64, rest string, ok bool) {
	digits := 0
	for digits < len(text) && isDigit(text[digits]) {
		digits++
	}
	amount, err := strconv.ParseUint(text[:digits], 10, 64)
	if rest = text[digits:]; rest != "" {
		if power := strings.IndexByte("BKMG", rest[0]); power >= 0 && amount <= math.MaxUint32 {
			amount, rest = amount<<(10*power), rest[1:]
		}
	}
	return amount, rest, err == nil
}

// parseChange reads "33M->31M(61M)", "19648K(19648K)->2175K(19648K)" or "5->7".
func parseChange(text string) (change Heap, ok bool) {
	before, after, arrow := strings.Cut(text, "->")
	if !arrow {
		return change, false
	}
	var first, second bool
	change.Before, _, first = parseAmount(before)
	change.After, after, second = parseAmount(after)
	if capacity, found := strings.CutPrefix(after, "("); found {
		change.Capacity, _, _ = parseAmount(capacity)
	}
	return change, first && second
}
