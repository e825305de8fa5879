package main

import (
	"embed"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// Each script passes the words up to the cursor to "ajvm completion --for". The answer's first line is "files" if the shell
// should offer those too, and otherwise "words". Each further line is a candidate, and after a tab its meaning, if it has one.
//
//go:embed completion
var completionScripts embed.FS

func completionCommand() command {
	return command{
		name: "completion", summary: "print the script that completes ajvm's options in a shell", run: runCompletion,
		usage: `Usage: ajvm completion bash|zsh|fish

Prints a script that makes a shell complete ajvm's commands, options and values.`,
		sections: subcommandOptions(),
		examples: []example{
			{"source <(ajvm completion bash)", "in ~/.bashrc"},
			{"source <(ajvm completion zsh)", "in ~/.zshrc, after compinit"},
			{"ajvm completion fish > ~/.config/fish/completions/ajvm.fish", "once"},
		},
		statuses: "The status is 2 if the shell is none of these.",
	}
}

func shells() []string { return []string{"bash", "zsh", "fish"} }

func runCompletion(args []string) int {
	const trouble = 2
	c := completionCommand()
	if len(args) > 1 && args[0] == "--for" {
		_, err := fmt.Print(complete(args[1:len(args)-1], args[len(args)-1]))
		return c.stop(err, trouble)
	}
	shell, err := c.operands(args)
	if err != nil {
		return c.stop(err, trouble)
	} else if len(shell) != 1 || !slices.Contains(shells(), shell[0]) {
		return c.stop(errors.New("name one shell: bash, zsh or fish"), trouble)
	}
	script, err := completionScripts.ReadFile("completion/ajvm." + shell[0])
	if err == nil {
		_, err = os.Stdout.Write(script)
	}
	return c.stop(err, trouble)
}

// completions are the ways to go on with a word.
type completions struct {
	typed string
	files bool
	words []string
	lines strings.Builder
}

func (c *completions) offer(word, meaning string) {
	if strings.HasPrefix(word, c.typed) && !slices.Contains(c.words, word) {
		c.words = append(c.words, word)
		c.lines.WriteString(strings.TrimSuffix(word+"\t"+meaning, "\t") + "\n")
	}
}

func (c *completions) String() string {
	if c.files {
		return "files\n" + c.lines.String()
	}
	return "words\n" + c.lines.String()
}

func complete(before []string, typed string) *completions {
	c := &completions{typed: typed}
	current, isSubcommand := subcommandOf(before)
	if isSubcommand {
		before = before[1:]
	} else {
		current = javaCommand()
	}
	table := current.offered()
	awaiting, inProgram := scan(before, table, !isSubcommand || current.takesJavaOptions)
	switch {
	case inProgram:
		c.files = true
	case awaiting != nil:
		c.offerValues("", *awaiting)
	case strings.HasPrefix(typed, "-"):
		c.offerOptions(table)
	case current.name == "completion":
		for _, shell := range shells() {
			c.offer(shell, "")
		}
	default:
		if c.files = true; !isSubcommand && len(before) == 0 {
			for _, sub := range subcommands() {
				c.offer(sub.name, sub.summary)
			}
		}
	}
	return c
}

// scan finds the option whose value comes after these words, or that a program is named and the rest is its own.
func scan(words []string, table []option, namesProgram bool) (awaiting *option, inProgram bool) {
	for _, word := range words {
		if awaiting != nil {
			if awaiting.namesProgram {
				return nil, true
			}
			awaiting = nil
		} else if o, _, isNext, _ := find(table, word); isNext {
			awaiting = &o
		} else if o.namesProgram || namesProgram && !strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "@") {
			return nil, true
		}
	}
	return awaiting, false
}

func (c *completions) offerOptions(table []option) {
	if o, value, _, found := find(table, c.typed); found && o.form != toggled && (value != "" || strings.ContainsAny(c.typed, "=:")) {
		c.offerValues(strings.TrimSuffix(c.typed, value), o)
		return
	}
	for _, o := range table {
		for _, name := range o.spellings() {
			switch {
			case o.form == toggled && strings.HasPrefix(c.typed, "-XX:-"):
				c.offer(strings.Replace(name, "+", "-", 1), "do not: "+o.help)
			case o.form == joined && o.operand == "SIZE" && name == c.typed:
				c.offerValues(name, o) // or the shell would put a space after the name
			default:
				c.offer(name, o.help)
			}
		}
	}
}

func (c *completions) offerValues(prefix string, o option) {
	for _, value := range o.choices() {
		c.offer(prefix+value, "")
	}
	c.files = slices.ContainsFunc([]string{"FILE", "DIR", "PATH", "WHERE"}, func(place string) bool { return strings.Contains(o.operand, place) })
}

// choices are the words of an operand such as "text|json", or some likely sizes.
func (o option) choices() []string {
	switch {
	case o.operand == "SIZE":
		return []string{"64m", "256m", "1g"}
	case o.operand != "" && o.operand == strings.ToLower(o.operand):
		return strings.Split(o.operand, "|")
	}
	return nil
}
