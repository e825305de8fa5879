package check

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"actorjvm/classloader"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// Suppressions name the variables whose races the user means.
type Suppressions struct{ fields, classes []string }

// Add reads lines of "field pkg.Class.name" and "class pkg.Class". An error starts with the line's number.
func (s *Suppressions) Add(text string) error {
	for i, line := range strings.Split(strings.TrimPrefix(text, "\ufeff"), "\n") {
		line, _, _ = strings.Cut(line, "#")
		switch words := strings.Fields(line); {
		case len(words) == 0 || slices.Equal(words, []string{"version", "1"}):
		case !utf8.ValidString(line):
			return fmt.Errorf("%d: this line is not UTF-8 text", i+1)
		case len(words) == 2 && words[0] == "class":
			s.classes = append(s.classes, sourceName(words[1]))
		case len(words) == 2 && words[0] == "field" && strings.Contains(words[1], ".") && !strings.Contains(words[1], "*"):
			s.fields = append(s.fields, sourceName(words[1]))
		default:
			return fmt.Errorf("%d: want \"field pkg.Class.name\", \"class pkg.Class\" or \"version 1\", not %q", i+1, strings.TrimSpace(line))
		}
	}
	return nil
}

// sourceName lets a nested class be written with a dot, as in the source, or with a dollar, as in a finding.
func sourceName(name string) string { return strings.ReplaceAll(name, "$", ".") }

// cover takes a name that ends in * as a prefix, and any other as a class with those nested in it.
func (s *Suppressions) cover(class string) bool {
	name := sourceName(classloader.Dotted(class))
	return slices.ContainsFunc(s.classes, func(pattern string) bool {
		prefix, isPrefix := strings.CutSuffix(pattern, "*")
		return isPrefix && strings.HasPrefix(name, prefix) || strings.HasPrefix(name+".", pattern+".")
	})
}

// isDeliberate reports whether the library's table or the user excuses the races of a group, of which at is a member.
func (c *Checker) isDeliberate(g group, at jmm.Location) bool {
	s := &c.rules.Suppressions
	if at.Object == heap.Null {
		return false
	}
	if f := c.world.FieldAt(at.Object, at.Offset); f != nil {
		return c.library.isRacy(f) || s.cover(f.Class.Name) || slices.Contains(s.fields, sourceName(fieldName(f)))
	}
	return g.accessor() != 0 && s.cover(c.machine.Area.Method(g.accessor()).Class.Name)
}
