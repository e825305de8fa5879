package herd

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// SyntaxError is a fault in a test's text.
type SyntaxError struct {
	File         string
	Line, Column int
	Message      string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
}

type token struct {
	text         string // empty at the end
	line, column int
}

func (t token) String() string {
	if t.text == "" {
		return "the end of the file"
	}
	return strconv.Quote(t.text)
}

func (t token) isName() bool   { return startsWith(t.text, isLetter) }
func (t token) isNumber() bool { return startsAsNumber(t.text) }

func startsWith(text string, belongs func(rune) bool) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return belongs(first)
}

func startsAsNumber(text string) bool { return startsWith(strings.TrimPrefix(text, "-"), isDigit) }

func isLetter(c rune) bool { return c == '_' || unicode.IsLetter(c) || unicode.IsMark(c) }
func isDigit(c rune) bool  { return '0' <= c && c <= '9' }

// scanner reads tokens. After its first error it gives only the end of the file, so that parsing runs out.
type scanner struct {
	file, rest   string
	line, column int
	token
	names map[string]bool
	err   *SyntaxError
}

// maxNames bounds the lists that are searched for each use of a name.
const maxNames = 1000

func (s *scanner) fail(at token, format string, args ...any) {
	if s.err == nil {
		s.err = &SyntaxError{s.file, at.line, at.column, fmt.Sprintf(format, args...)}
	}
	s.rest, s.text = "", ""
}

func (s *scanner) skip(bytes int) string {
	skipped := s.rest[:bytes]
	for _, r := range skipped {
		if s.column++; r == '\n' {
			s.line, s.column = s.line+1, 1
		}
	}
	s.rest = s.rest[bytes:]
	return skipped
}

// span counts the bytes that the rest starts with, from an offset on, while they belong.
func (s *scanner) span(from int, belongs func(rune) bool) int {
	return len(s.rest) - len(strings.TrimLeftFunc(s.rest[from:], belongs))
}

func (s *scanner) skipBlanks() {
	for {
		s.skip(s.span(0, func(c rune) bool { return c <= ' ' || unicode.IsSpace(c) }))
		s.token = token{"", s.line, s.column}
		switch s.pair() {
		case "//":
			s.skip(s.span(0, func(c rune) bool { return c != '\n' }))
		case "(*":
			s.skipComment("*)")
		case "/*":
			s.skipComment("*/")
		default:
			return
		}
	}
}

func (s *scanner) pair() string { return s.rest[:min(2, len(s.rest))] }

func (s *scanner) skipComment(closer string) {
	s.skip(len(closer)) // the opener, whose star is not the closer's too
	if end := strings.Index(s.rest, closer); end < 0 {
		s.fail(s.token, "this comment has no end")
	} else {
		s.skip(end + len(closer))
	}
}

// next gives the current token and moves on.
func (s *scanner) next() token {
	current := s.token
	s.skipBlanks()
	_, length := utf8.DecodeRuneInString(s.rest)
	switch s.pair() {
	case "":
	case "||", "&&", "==", "!=", "<=", ">=", `/\`, `\/`:
		length = 2
	default:
		if startsWith(s.rest, isLetter) || startsAsNumber(s.rest) {
			length = s.span(length, func(c rune) bool { return isLetter(c) || isDigit(c) })
		}
	}
	s.text = s.skip(length)
	return current
}

func (s *scanner) accept(text string) bool {
	found := s.text == text
	if found {
		s.next()
	}
	return found
}

func (s *scanner) expect(texts ...string) {
	for _, text := range texts {
		if !s.accept(text) {
			s.fail(s.token, "expected %q, found %s", text, s.token)
		}
	}
}

// until reports whether a list goes on, and otherwise takes the token that closes it.
func (s *scanner) until(closer string) bool {
	if s.text != closer && s.text != "" {
		return true
	}
	s.expect(closer)
	return false
}

func (s *scanner) name(what string) token {
	if !s.isName() {
		s.fail(s.token, "expected %s, found %s", what, s.token)
	}
	if s.names[s.text] = true; len(s.names) > maxNames {
		s.fail(s.token, "a test may use at most %d different names", maxNames)
	}
	return s.next()
}

func (s *scanner) number() int32 {
	value, err := strconv.ParseInt(s.text, 10, 32)
	if err != nil {
		s.fail(s.token, "expected a 32-bit integer, found %s", s.token)
	}
	s.next()
	return int32(value)
}
