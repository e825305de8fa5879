package jit

import (
	"fmt"
	"slices"
	"strings"

	"actorjvm/engine/compiled"
	"actorjvm/engine/jit/ir"
	"actorjvm/engine/jit/opt"
)

type pass struct {
	name string
	run  func(*ir.Func)
	// The quick tier has only the required passes.
	required bool
}

// These can be skipped by name too, though they are parts of other steps.
const (
	inlinePass    = "inline"
	locksPass     = "locks"
	vectorizePass = "vectorize"
	unrollPass    = "unroll"
)

// choosePasses lists each tier's passes in order, without the skipped ones.
func (c *Compiler) choosePasses() error {
	skipped := c.options.SkipPasses
	does := func(name string) bool { return !slices.Contains(skipped, name) }
	vectors := func(plan *ir.VectorPlan) bool { return does(vectorizePass) && c.stubs.CanRun(plan) }
	passes := []pass{
		{"merge", opt.MergeBlocks, true},
		{"simplify", opt.Simplify, false},
		{"deadcode", opt.RemoveDeadCode, false},
		{"escape", func(f *ir.Func) { opt.ReplaceScalars(f, does(locksPass)) }, false},
		{"merge", opt.MergeBlocks, false},
		{"hoist", opt.HoistInvariants, false},
		{"ranges", opt.RemoveRangeChecks, false},
		{"selects", opt.ConvertBranches, false},
		{"simplify", opt.Simplify, false},
		{"deadcode", opt.RemoveDeadCode, false},
		{"strips", func(f *ir.Func) { opt.MineStrips(f, vectors, does(unrollPass)) }, false},
		{"fences", opt.MergeFences, false},
		{"lower", opt.Lower, true},
		{"deadcode", opt.RemoveDeadCode, true},
	}
	optional := []string{inlinePass, locksPass, vectorizePass, unrollPass}
	for _, p := range passes {
		if p.required {
			c.passes[compiled.Quick] = append(c.passes[compiled.Quick], p)
		} else if !slices.Contains(optional, p.name) {
			optional = append(optional, p.name)
		}
		if p.required || does(p.name) {
			c.passes[compiled.Optimized] = append(c.passes[compiled.Optimized], p)
		}
	}
	for _, name := range skipped {
		if !slices.Contains(optional, name) {
			return fmt.Errorf("there is no pass %q to skip; there are %s", name, strings.Join(optional, ", "))
		}
	}
	return nil
}
