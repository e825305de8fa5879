package pauselog

import (
	"fmt"
	"slices"
	"strings"

	"go.uber.org/zap/zapcore"
)

// HotSpot's levels are zap's, with one more at each end.
const (
	traceLevel = zapcore.DebugLevel - 1
	offLevel   = zapcore.ErrorLevel + 1
)

func levelNames() []string { return []string{"trace", "debug", "info", "warning", "error", "off"} }

func levelName(level zapcore.Level) string { return levelNames()[level-traceLevel] }

// A selection is one item of an -Xlog option's first part: tag[+tag..][*][=level].
type selection struct {
	pattern  string   // as written, without the level
	tags     []string // empty for "all"
	wildcard bool
	level    zapcore.Level
}

func parseSelections(list string) ([]selection, error) {
	if list == "" {
		list = "all"
	}
	var selections []selection
	for item := range strings.SplitSeq(strings.ToLower(list), ",") {
		s, err := parseSelection(item)
		if err != nil {
			return nil, err
		}
		selections = append(selections, s)
	}
	return selections, nil
}

func parseSelection(item string) (selection, error) {
	pattern, level, hasLevel := strings.Cut(item, "=")
	s := selection{pattern: pattern, level: zapcore.InfoLevel}
	if hasLevel {
		index := slices.Index(levelNames(), level)
		if index < 0 {
			return s, fmt.Errorf("invalid level %q (the levels are %s)", level, strings.Join(levelNames(), ", "))
		}
		s.level = traceLevel + zapcore.Level(index)
	}
	if pattern == "all" {
		s.wildcard = true
		return s, nil
	}
	pattern, s.wildcard = strings.CutSuffix(pattern, "*")
	known := strings.Fields(knownTags)
	for tag := range strings.SplitSeq(pattern, "+") {
		if !slices.Contains(known, tag) {
			return s, fmt.Errorf("invalid tag %q", tag)
		}
		if slices.Contains(s.tags, tag) {
			return s, fmt.Errorf("tag %q is repeated in %q", tag, item)
		}
		s.tags = append(s.tags, tag)
	}
	return s, nil
}

func (s selection) matches(set tagSet) bool {
	tags := strings.Split(string(set), ",")
	for _, tag := range s.tags {
		if !slices.Contains(tags, tag) {
			return false
		}
	}
	return s.wildcard || len(tags) == len(s.tags)
}

// isFutile reports whether s asks for lines that this VM never logs.
func (s selection) isFutile() bool {
	return s.level != offLevel && !slices.ContainsFunc(loggedTagSets(), s.matches)
}

// A filter holds the lowest level that an output accepts for each tag set; absent sets are off.
type filter map[tagSet]zapcore.Level

// newFilter applies selections in order, so that the last match wins.
func newFilter(selections []selection) filter {
	f := filter{}
	for _, set := range loggedTagSets() {
		level := offLevel
		for _, s := range selections {
			if s.matches(set) {
				level = s.level
			}
		}
		if level <= zapcore.InfoLevel { // no line is a warning or an error
			f[set] = level
		}
	}
	return f
}

// filteredCore passes on the entries that its filter accepts.
type filteredCore struct {
	zapcore.Core
	filter filter
}

func (c filteredCore) Check(entry zapcore.Entry, checked *zapcore.CheckedEntry) *zapcore.CheckedEntry {
	if lowest, on := c.filter[tagSet(entry.LoggerName)]; on && entry.Level >= lowest {
		return c.Core.Check(entry, checked)
	}
	return checked
}
