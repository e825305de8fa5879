package main

import (
	"fmt"
	"path/filepath"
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
	return fmt.Sprintf("unrecognized option %q%s see %s --help", u.arg, guess, strings.TrimSpace("ajvm "+u.command.name))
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

// adviceOn guesses what was meant by a name that has turned out to be no main class. It may be empty.
func adviceOn(name string) string {
	switch extension := filepath.Ext(name); {
	case extension == ".java":
		return "There is no source file " + name + "."
	case extension == ".class":
		return "Give the class's name and where it is, as in: ajvm -cp DIR my.pkg." + strings.TrimSuffix(filepath.Base(name), extension)
	case extension == ".jar":
		return "To run a jar: ajvm -jar " + name
	case extension == ".litmus":
		return "To run a litmus test: ajvm litmus " + name
	case extension == ".log":
		return "To summarise a pause log: ajvm pauses " + name
	case isFile(name+".java") && !isFile(name+".class"):
		return "To run the source file: ajvm " + name + ".java"
	case name != strings.ToLower(name): // a class is meant
		return ""
	}
	var closest nearest
	for _, c := range subcommands() {
		closest.consider(name, c.name, "Did you mean ajvm "+c.name+"? A command comes before all options.")
	}
	closest.consider(name, "help", "Did you mean ajvm --help?")
	closest.consider(name, "version", "Did you mean ajvm -version?")
	closest.consider(name, "run", "A program needs no command, as in: ajvm Main.java")
	return closest.proposal
}
