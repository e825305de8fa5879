package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"actorjvm/engine"
)

func compilerOptions() []option {
	return []option{
		row("-Xmixed", alone, "", "interpret a method until it is hot, then compile it (the default)", mode(engine.Mixed)),
		row("-Xint", alone, "", "never compile", mode(engine.Interpreted)),
		row("-Xcomp", alone, "", "compile each method before its first call", mode(engine.Compiled)),
		row("-Xbatch", alone, "", "wait for a hot method to be compiled", toggle(func(c *commandLine) *bool { return &c.options.Compiler.Foreground })),
		row("TieredCompilation", toggled, "", "use the quick tier before the optimising one (on)", set(func(c *commandLine, sign string) {
			if c.options.Compiler.Tiers = engine.BothTiers; sign == "-" {
				c.options.Compiler.Tiers = engine.OptimizingTier
			}
		})),
		row("-XX:TieredStopAtLevel=", joined, "N", "0: interpret; 1 to 3: the quick tier alone; 4: both tiers", stopAtLevel),
		row("-XX:CompileThresholdScaling=", joined, "X", "multiply the counts at which methods are compiled", thresholdScaling),
		row("-XX:ReservedCodeCacheSize=", joined, "SIZE", "the most generated code (240m)",
			size("code cache size", engine.MinCodeCache, func(c *commandLine) *int { return &c.options.Compiler.CodeCacheSize })),
		row("Inline", toggled, "", "inline calls (on)", pass("inline")),
		row("DoEscapeAnalysis", toggled, "", "remove allocations that do not escape (on)", pass("escape")),
		row("EliminateLocks", toggled, "", "remove the locking of such objects (on)", pass("locks")),
		row("UseSuperWord", toggled, "", "use vector instructions in loops (on)", pass("vectorize")),
		row("-XX:UseAVX=", joined, "N", "keep vector instructions to AVX2 with 2, and to SSE2 with less", useAVX),
		row("PrintCompilation", toggled, "", "print a line for each compiled method", toggle(func(c *commandLine) *bool { return &c.options.Compiler.PrintCompilation })),
		row("PrintInlining", toggled, "", "print what is inlined, and why not", toggle(func(c *commandLine) *bool { return &c.options.Compiler.PrintInlining })),
		row("PerfMap DumpPerfMapAtExit", toggled, "", "name generated code for perf, in /tmp/perf-PID.map", toggle(func(c *commandLine) *bool { return &c.options.Compiler.PerfMap })),
		row("-XX:PrintIR=", joined, "TEXT", "dump the compiler's work on methods whose Class::name contains TEXT", text(func(c *commandLine) *string { return &c.options.Compiler.PrintIR })),
		row("-XX:CompileOnly=", joined, "TEXT", "compile only methods whose Class::name contains TEXT", text(func(c *commandLine) *string { return &c.options.Compiler.CompileOnly })),
		row("-XX:SkipPasses=", joined, "A,B", "leave out optional compiler passes", set(func(c *commandLine, names string) {
			c.options.Compiler.SkipPasses = append(c.options.Compiler.SkipPasses, strings.FieldsFunc(names, func(r rune) bool { return r == ',' })...)
		})),
		row("VerifyIR", toggled, "", "check the compiler's graph after each pass", toggle(func(c *commandLine) *bool { return &c.options.Compiler.VerifyIR })),
	}
}

// pass turns a compiler pass on or off.
func pass(name string) action {
	return set(func(c *commandLine, sign string) {
		skipped := &c.options.Compiler.SkipPasses
		if *skipped = slices.DeleteFunc(*skipped, func(s string) bool { return s == name }); sign == "-" {
			*skipped = append(*skipped, name)
		}
	})
}

func stopAtLevel(c *commandLine, g given) error {
	switch g.value {
	case "0":
		c.options.Mode = engine.Interpreted
	case "1", "2", "3":
		c.options.Compiler.Tiers = engine.QuickTier
	case "4":
		c.options.Compiler.Tiers = engine.BothTiers
	default:
		return fmt.Errorf("%s: the level must be from 0 to 4", g.whole)
	}
	return nil
}

func thresholdScaling(c *commandLine, g given) error {
	scale, err := strconv.ParseFloat(g.value, 64)
	if err != nil || !(scale > 0) || math.IsInf(scale, 0) {
		return fmt.Errorf("%s: the factor must be a number above zero", g.whole)
	}
	c.options.Compiler.ThresholdScaling = scale
	return nil
}

func useAVX(c *commandLine, g given) error {
	level, err := strconv.ParseUint(g.value, 10, 2)
	if err != nil {
		return fmt.Errorf("%s: the level must be from 0 to 3", g.whole)
	}
	c.options.Compiler.NoAVX, c.options.Compiler.NoAVX512 = level < 2, level < 3
	return nil
}
