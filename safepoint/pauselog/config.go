package pauselog

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Config says which logs to write. The zero value writes none.
type Config struct {
	// JSONFile, if set, names the JSON-lines log. It may hold %p and %t.
	JSONFile string

	outputs  []output
	warnings []string
}

// A destination is where text lines go: a standard stream, or else the file at path.
type destination struct {
	stream stream
	path   string
}

type stream uint8

const (
	noStream stream = iota
	stdout
	stderr
)

// An output is a destination with all that the -Xlog options have said about it.
type output struct {
	destination
	selections []selection
	decorators decoratorSet
	rotation   rotation
}

// AddXlog applies one whole option, such as "-Xlog:gc*:file=gc.log:time". After an error c is unchanged.
func (c *Config) AddXlog(option string) error {
	var err error
	switch option {
	case "-Xlog:disable":
		c.outputs, c.warnings = nil, nil
	case "-Xlog:async", "-Xlog:async:drop", "-Xlog:async:stall": // logging is always asynchronous
	case "-Xlog":
		err = c.addOutput("")
	default:
		if spec, ok := strings.CutPrefix(option, "-Xlog:"); ok {
			err = c.addOutput(spec)
		} else {
			err = errExpectedSyntax()
		}
	}
	if err != nil {
		return fmt.Errorf("invalid -Xlog option %q: %w", option, err)
	}
	return nil
}

func errExpectedSyntax() error {
	return errors.New("expected -Xlog[:selections[:output[:decorators[:options]]]]")
}

func (c *Config) addOutput(spec string) error {
	parts, err := splitParts(spec)
	if err != nil {
		return err
	}
	var o output
	if o.selections, err = parseSelections(parts[0]); err != nil {
		return err
	}
	if o.destination, err = parseDestination(parts[1]); err != nil {
		return err
	}
	if o.decorators, err = parseDecorators(parts[2]); err != nil {
		return err
	}
	if o.rotation, err = parseRotation(parts[3]); err != nil {
		return err
	}

	for _, s := range o.selections {
		if s.isFutile() {
			c.warnings = append(c.warnings, "No tag set matches selection: "+s.pattern+".")
		}
	}
	index := slices.IndexFunc(c.outputs, func(old output) bool { return old.destination == o.destination })
	if parts[3] != "" && (index >= 0 || o.stream != noStream) {
		c.warnings = append(c.warnings, "Output options for existing outputs are ignored.")
	}
	if index < 0 {
		c.outputs = append(c.outputs, o)
		return nil
	}
	old := &c.outputs[index]
	old.selections, old.decorators = slices.Concat(old.selections, o.selections), o.decorators
	return nil
}

// splitParts splits at the colons outside double quotes, and drops the quotes.
func splitParts(spec string) (parts [4]string, err error) {
	part, quoted := 0, false
	for i := range len(spec) {
		switch {
		case spec[i] == '"':
			quoted = !quoted
		case spec[i] == ':' && !quoted:
			if part++; part == len(parts) {
				return parts, errExpectedSyntax()
			}
		default:
			parts[part] += spec[i : i+1]
		}
	}
	if quoted {
		return parts, errors.New("missing closing quote")
	}
	return parts, nil
}

func parseDestination(text string) (destination, error) {
	switch text {
	case "", "stdout", "#0":
		return destination{stream: stdout}, nil
	case "stderr", "#1":
		return destination{stream: stderr}, nil
	}
	path, explicit := strings.CutPrefix(text, "file=")
	if path == "" || !explicit && strings.Contains(path, "=") {
		return destination{}, fmt.Errorf("invalid output %q (expected stdout, stderr or file=PATH)", text)
	}
	return destination{path: filepath.Clean(path)}, nil
}

func parseRotation(list string) (rotation, error) {
	r := rotation{fileCount: defaultFileCount, fileSize: defaultFileSize}
	if list == "" {
		return r, nil
	}
	for item := range strings.SplitSeq(list, ",") {
		var err error
		switch key, value, _ := strings.Cut(item, "="); key {
		case "filecount":
			if r.fileCount, err = strconv.Atoi(value); err != nil || r.fileCount < 0 || r.fileCount > maxFileCount {
				return r, fmt.Errorf("filecount must be a number from 0 to %d, not %q", maxFileCount, value)
			}
		case "filesize":
			if r.fileSize, err = parseFileSize(value); err != nil {
				return r, err
			}
		case "foldmultilines": // no message has more than one line
		default:
			return r, fmt.Errorf("invalid output option %q (expected filecount or filesize)", item)
		}
	}
	return r, nil
}

func parseFileSize(text string) (uint64, error) {
	digits := strings.TrimRight(text, "kKmMgG")
	unit := slices.Index([]string{"", "k", "m", "g"}, strings.ToLower(text[len(digits):]))
	n, err := strconv.ParseUint(digits, 10, 64)
	if err != nil || unit < 0 || n > math.MaxUint64>>(10*unit) {
		return 0, fmt.Errorf("filesize must be a size such as 4096, 64k or 20M, not %q", text)
	}
	return n << (10 * unit), nil
}
