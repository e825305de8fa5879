package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"actorjvm/engine"
)

// set makes an action that cannot fail.
func set(do func(c *commandLine, value string)) action {
	return func(c *commandLine, g given) error {
		do(c, g.value)
		return nil
	}
}

func toggle(field func(*commandLine) *bool) action {
	return set(func(c *commandLine, sign string) { *field(c) = sign != "-" })
}

// text sets a field to a value that may not be empty.
func text(field func(*commandLine) *string) action {
	return func(c *commandLine, g given) error {
		if *field(c) = g.value; g.value == "" {
			return fmt.Errorf("%s needs a value", g.whole)
		}
		return nil
	}
}

func count(most int, field func(*commandLine) *int) action {
	return func(c *commandLine, g given) (err error) {
		if *field(c), err = strconv.Atoi(g.value); err != nil || *field(c) < 1 || *field(c) > most {
			return fmt.Errorf("invalid option %s: expected a number from 1 to %d", g.whole, most)
		}
		return nil
	}
}

// size sets a number of bytes. Zero is the default, where the least allows it.
func size(what string, least int, field func(*commandLine) *int) action {
	return func(c *commandLine, g given) (err error) {
		if *field(c), err = parseSize(g.value); err == nil && *field(c) < least {
			err = errors.New("it is too small")
		}
		if err != nil {
			return fmt.Errorf("invalid %s %s: %w", what, g.whole, err)
		}
		return nil
	}
}

func stackSize(c *commandLine, g given) error {
	err := size("thread stack size", 0, func(c *commandLine) *int { return &c.options.StackSize })(c, g)
	if n := c.options.StackSize; err == nil && n != 0 && (n < engine.LeastStack || n > engine.MostStack) {
		return fmt.Errorf("invalid thread stack size %s: it must be from 64k to 1g", g.whole)
	}
	return err
}

func parseSize(text string) (int, error) {
	shift := 0
	if last := len(text) - 1; last > 0 {
		if shift = 10 * (1 + strings.Index("kmgt", strings.ToLower(text[last:]))); shift > 0 {
			text = text[:last]
		}
	}
	n, err := strconv.ParseUint(text, 10, 63-shift)
	if errors.Is(err, strconv.ErrRange) {
		return 0, errors.New("it is too large")
	} else if err != nil {
		return 0, errors.New("expected a whole number, which may end with k, m, g or t")
	}
	return int(n) << shift, nil
}

func share(c *commandLine, g given) error {
	c.options.Snapshots = engine.Snapshots{Off: g.whole == "-Xshare:off", Required: g.whole == "-Xshare:on"}
	return nil
}

func mode(m engine.Mode) action { return set(func(c *commandLine, _ string) { c.options.Mode = m }) }

func (c *commandLine) define(property string) {
	c.options.Properties = append(c.options.Properties, property)
}

func property(name string) action {
	return set(func(c *commandLine, value string) { c.define(name + "=" + value) })
}

// numberedProperty passes on an option that may be repeated, as the module system expects it.
func numberedProperty(name string) action {
	return set(func(c *commandLine, value string) {
		c.define(name + "." + strconv.Itoa(c.numbered[name]) + "=" + value)
		c.numbered[name]++
	})
}

// moduleSwitch passes on an option that the module system acts on as it starts.
func moduleSwitch(name string, field func(*commandLine) *bool) action {
	return set(func(c *commandLine, _ string) {
		c.define("jdk.module." + name + "=true")
		*field(c) = true
	})
}

// patchModule leaves the work to the library's loaders. The VM's own, which defines most of the JDK, knows no patches.
func patchModule(c *commandLine, g given) error {
	if !strings.Contains(g.value, "=") {
		return fmt.Errorf("invalid option %s: expected MODULE=PATH", g.whole)
	}
	if strings.HasPrefix(g.value, "java.") || strings.HasPrefix(g.value, "jdk.") {
		return refuse("replacing the JDK's classes")(c, g)
	}
	return numberedProperty("jdk.module.patch")(c, g)
}

// assertion passes on the short spelling.
func assertion(short string) action {
	return set(func(c *commandLine, scope string) {
		c.options.Assertions = append(c.options.Assertions, strings.TrimSuffix(short+":"+scope, ":"))
	})
}

func directMemory(c *commandLine, g given) error {
	var limit int
	err := size("direct memory size", 0, func(*commandLine) *int { return &limit })(c, g)
	c.define("sun.nio.MaxDirectMemorySize=" + strconv.Itoa(limit))
	return err
}

// streamFor is where java prints for an option: standard output for two dashes, standard error for one.
func streamFor(g given) *os.File {
	if strings.HasPrefix(g.whole, "--") {
		return os.Stdout
	}
	return os.Stderr
}

func help(c *commandLine, g given) error {
	c.help = streamFor(g)
	return nil
}

func version(only bool) action {
	return func(c *commandLine, g given) error {
		c.version, c.onlyVersion = streamFor(g), only
		return nil
	}
}

func fullVersion(c *commandLine, g given) error {
	c.fullVersion = streamFor(g)
	return nil
}

// accept is for an option that asks for what ajvm does anyway.
func accept(*commandLine, given) error { return nil }

func ignore(c *commandLine, g given) error {
	c.ignored = append(c.ignored, g.whole)
	return nil
}

func refuse(feature string) action {
	return func(_ *commandLine, g given) error {
		return fmt.Errorf("%s: ajvm does not support %s", g.whole, feature)
	}
}
