package herd

import (
	"fmt"
	"strconv"
	"strings"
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

func (t token) isName() bool { return t.text != "" && isLetter(t.text[0]) }

func (t token) isNumber() bool {
	digits := strings.TrimPrefix(t.text, "-")
	return digits != "" && isDigit(digits[0])
}

func isLetter(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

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
func (s *scanner) span(from int, belongs func(byte) bool) int {
	for from < len(s.rest) && belongs(s.rest[from]) {
		from++
	}
	return from
}

func (s *scanner) skipBlanks() {
	for {
		s.skip(s.span(0, func(c byte) bool { return c <= ' ' }))
		s.token = token{"", s.line, s.column}
		if strings.HasPrefix(s.rest, "//") {
			s.skip(s.span(0, func(c byte) bool { return c != '\n' }))
		} else if !strings.HasPrefix(s.rest, "(*") {
			return
		} else if end := strings.Index(s.rest, "*)"); end < 0 {
			s.fail(s.token, "this comment has no end")
		} else {
			s.skip(end + 2)
		}
	}
}

// next gives the current token and moves on.
func (s *scanner) next() token {
	current := s.token
	s.skipBlanks()
	_, length := utf8.DecodeRuneInString(s.rest)
	switch pair := s.rest[:min(2, len(s.rest))]; pair {
	case "":
	case "||", "&&", "==", "!=", "<=", ">=", `/\`, `\/`:
		length = 2
	default:
		if isLetter(pair[0]) || isDigit(pair[0]) || pair[0] == '-' && isDigit(pair[len(pair)-1]) {
			length = s.span(1, func(c byte) bool { return isLetter(c) || isDigit(c) })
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
