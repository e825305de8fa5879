package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// unknownOption is an argument that is none of a command's options.
type unknownOption struct {
	arg     string
	command command
}

func (u *unknownOption) Error() string {
	var closest nearest
	for _, o := range u.command.offered() {
		for _, name := range o.spellings() {
			closest.consider(u.arg, name, o.usageOf(name))
		}
	}
	guess := ";"
	if closest.proposal != "" {
		guess = " (did you mean " + closest.proposal + "?);"
	}
	return fmt.Sprintf("unrecognized option %q%s see %s --help", u.arg, guess, u.command.typed())
}

func (o option) usageOf(name string) string {
	switch o.form {
	case joined:
		return name + o.operand
	case separate:
		return name + " " + o.operand
	}
	return name
}

// nearest keeps the proposal for the first of the names that a word is most like, if it may be a slip for any.
type nearest struct {
	proposal string
	distance int
}

func (n *nearest) consider(word, name, proposal string) {
	const mostSlips, lettersPerSlip = 3, 3
	word, name = stem(word), stem(name)
	distance := levenshtein.ComputeDistance(word, name)
	if distance == 2 && slices.Equal(slices.Sorted(strings.SplitSeq(word, "")), slices.Sorted(strings.SplitSeq(name, ""))) {
		distance = 1 // two letters are swapped
	}
	if distance <= min(mostSlips, (len(word)+1)/lettersPerSlip, len(name)-2) || word == name {
		if n.proposal == "" || distance < n.distance {
			*n = nearest{proposal, distance}
		}
	}
}

// stem leaves out what is easily got wrong, and what is no part of an option's name: case, dashes, a sign and a value.
func stem(word string) string {
	word, isFlag := strings.CutPrefix(strings.ToLower(strings.TrimLeft(word, "-–—")), "xx:")
	valueStarts := "=:0123456789"
	if isFlag {
		word, valueStarts = strings.TrimLeft(word, "+-"), "="
	}
	if end := strings.IndexAny(word, valueStarts); end >= 0 {
		return word[:end]
	}
	return word
}
