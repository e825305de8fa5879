package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// arguments is a list in which @FILE stands for the words in a file. Those are not expanded again.
type arguments struct {
	given, fromFile []string
	literal         bool // after --disable-@files
}

func (a *arguments) next() (arg string, found bool, err error) {
	for len(a.fromFile) == 0 {
		if len(a.given) == 0 {
			return "", false, nil
		}
		arg, a.given = a.given[0], a.given[1:]
		path, isFile := strings.CutPrefix(arg, "@")
		switch {
		case a.literal || !isFile || path == "":
			return arg, true, nil
		case strings.HasPrefix(path, "@"):
			return path, true, nil
		}
		if a.fromFile, err = readArgumentFile(path); err != nil {
			return "", false, err
		}
	}
	arg, a.fromFile = a.fromFile[0], a.fromFile[1:]
	return arg, true, nil
}

// remaining expands nothing more, since the program's own arguments may start with @.
func (a *arguments) remaining() []string { return slices.Concat(a.fromFile, a.given) }

func readArgumentFile(path string) ([]string, error) {
	text, err := readText(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the argument file: %w", err)
	}
	words := splitArgumentFile(text)
	if i := slices.IndexFunc(words, func(word string) bool { return !utf8.ValidString(word) }); i >= 0 { // a comment may be anything
		return nil, fmt.Errorf("the argument file %s is not UTF-8 text: it has %q", path, words[i])
	}
	return words, nil
}

const blanks = " \t\f\r\n"

// words collects arguments, of which a quoted one may be empty.
type words struct {
	list    []string
	current []byte
	begun   bool
}

func (w *words) add(text string) { w.current, w.begun = append(w.current, text...), true }

func (w *words) end() []string {
	if w.begun {
		w.list = append(w.list, string(w.current))
	}
	w.current, w.begun = nil, false
	return w.list
}

// splitArgumentFile follows the rules of the java command's manual.
func splitArgumentFile(text string) []string {
	var w words
	for text != "" {
		first := text[:1]
		switch text = text[1:]; {
		case strings.Contains(blanks, first):
			w.end()
		case first == "#":
			w.current, w.begun = nil, false // java drops a word that a comment cuts short
			text = strings.TrimLeftFunc(text, func(r rune) bool { return r != '\n' && r != '\r' })
		case first == `"` || first == "'":
			text = w.addQuoted(text, first)
		default:
			w.add(first)
		}
	}
	return w.end()
}

// addQuoted reads up to the closing quote or the end of the line, and gives the rest.
func (w *words) addQuoted(text, quote string) string {
	for w.add(""); text != "" && text[0] != '\n' && text[0] != '\r'; {
		first := text[:1]
		switch text = text[1:]; {
		case first == quote:
			return text
		case first != `\` || text == "":
			w.add(first)
		case text[0] == '\n' || text[0] == '\r':
			text = strings.TrimLeft(text, blanks)
		default:
			escaped := text[:1]
			if i := strings.Index("nrtf", escaped); i >= 0 {
				escaped = "\n\r\t\f"[i : i+1]
			}
			w.add(escaped)
			text = text[1:]
		}
	}
	return text
}

// splitVariable splits an environment variable, which has quotes but no escapes or comments.
func splitVariable(text string) ([]string, error) {
	var w words
	for text != "" {
		first := text[:1]
		switch text = text[1:]; {
		case strings.Contains(blanks, first):
			w.end()
		case first == `"` || first == "'":
			quoted, rest, closed := strings.Cut(text, first)
			if !closed {
				return nil, errors.New("a quote is not closed")
			}
			w.add(quoted)
			text = rest
		default:
			w.add(first)
		}
	}
	return w.end(), nil
}
