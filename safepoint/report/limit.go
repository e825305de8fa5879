package report

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A Limit is the most that one figure of a log may be.
type Limit struct {
	figure     string // "total", "stopped", "max" or "pN"
	percentile float64
	length     time.Duration
	share      float64
}

// ParseLimit reads "p99=10ms", "max=1s", "total=2s" or "stopped=5%".
func ParseLimit(text string) (Limit, error) {
	figure, value, _ := strings.Cut(text, "=")
	l := Limit{figure: figure, percentile: 100}
	known := figure == "max" || figure == "total"
	if figure == "stopped" {
		var ok bool
		if l.share, ok = parsePercent(strings.TrimSuffix(value, "%")); !ok || !strings.HasSuffix(value, "%") {
			return l, fmt.Errorf("%q needs a percentage, as in stopped=5%%", text)
		}
		return l, nil
	} else if digits, ok := strings.CutPrefix(figure, "p"); ok {
		l.percentile, known = parsePercent(digits)
	}
	if !known {
		return l, fmt.Errorf("%q is no figure: expected a percentile such as p99 or p99.9, max, total or stopped", figure)
	}
	var err error
	if l.length, err = time.ParseDuration(value); err != nil || l.length < 0 {
		return l, fmt.Errorf("%q needs a time with its unit (ns, us, ms or s), as in %s=10ms", text, figure)
	}
	return l, nil
}

func parsePercent(text string) (float64, bool) {
	percent, err := strconv.ParseFloat(text, 64)
	return percent, err == nil && percent >= 0 && percent <= 100
}

// Check says how s exceeds the limit, or returns "". It fails if the log does not give the figure.
func (l Limit) Check(s *Summary) (excess string, err error) {
	length := s.percentile(l.percentile)
	switch l.figure {
	case "stopped":
		if s.Share == nil && s.Count > 0 {
			return "", fmt.Errorf("%s has no times, so its share of time stopped is unknown: log with the uptime decorator", s.Name)
		} else if s.Share != nil && *s.Share > l.share {
			return fmt.Sprintf("stopped is %.3f%%, above %v%%", *s.Share, l.share), nil
		}
		return "", nil
	case "total":
		length = s.Total
	}
	if length > l.length {
		return fmt.Sprintf("%s is %v, above %v", l.figure, length, l.length), nil
	}
	return "", nil
}
