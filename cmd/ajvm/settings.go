package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// setter takes the value of a subcommand's option. Its error says what the value should have been.
type setter func(value string) error

// setting is the row of such an option.
func setting(names, operand, help string, set setter) option {
	return row(names, separate, operand, help, func(_ *commandLine, g given) error { return g.explain(set(g.value)) })
}

// explain names the option in a setter's error.
func (g given) explain(err error) error {
	if err != nil {
		return fmt.Errorf("bad %s: %w", g.whole, err)
	}
	return nil
}

// turnOn is the action of a subcommand's option that has no value.
func turnOn(on *bool) action { return toggle(func(*commandLine) *bool { return on }) }

func anyText(to *string) setter {
	return func(text string) error {
		*to = text
		return nil
	}
}

func someText(to *string) setter {
	return func(text string) error {
		if *to = text; text == "" {
			return errors.New("it may not be empty")
		}
		return nil
	}
}

func oneOf(to *string, words ...string) setter {
	return func(word string) error {
		if *to = word; !slices.Contains(words, word) {
			last := len(words) - 1
			return fmt.Errorf("it is %s or %s", strings.Join(words[:last], ", "), words[last])
		}
		return nil
	}
}

// switchBy sets a switch by one of two words.
func switchBy(to *bool, off, on string) setter {
	return func(word string) error {
		*to = word == on
		return oneOf(&word, off, on)(word)
	}
}

func duration(to *time.Duration) setter {
	return func(text string) (err error) {
		if *to, err = time.ParseDuration(text); err != nil || *to <= 0 {
			return errors.New("it is a time such as 30s")
		}
		return nil
	}
}

func aboveZero[T int | int64](to *T) setter {
	return func(text string) error {
		n, err := strconv.Atoi(text)
		if *to = T(n); err != nil || n <= 0 {
			return errors.New("it is a number above zero")
		}
		return nil
	}
}

func seed(to *uint64) setter {
	return func(text string) (err error) {
		if *to, err = strconv.ParseUint(text, 10, 64); err != nil {
			return errors.New("it is a whole number from 0")
		}
		return nil
	}
}
