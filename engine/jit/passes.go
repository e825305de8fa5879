package jit

import (
	"fmt"
	"slices"
	"strings"

	"actorjvm/engine/jit/ir"
	"actorjvm/engine/jit/opt"
)

type pass struct {
	name     string
	run      func(*ir.Func)
	required bool
}

// These can be skipped by name too, though they are parts of other steps.
const (
	inlining    = "inline"
	lockElision = "locks"
)

// choosePasses lists the passes in order, without the skipped ones.
func choosePasses(skipped []string) ([]pass, error) {
	elideLocks := !slices.Contains(skipped, lockElision)
	passes := []pass{
		{"merge", opt.MergeBlocks, true},
		{"simplify", opt.Simplify, false},
		{"deadcode", opt.RemoveDeadCode, false},
		{"escape", func(f *ir.Func) { opt.ReplaceScalars(f, elideLocks) }, false},
		{"merge", opt.MergeBlocks, true},
		{"hoist", opt.HoistInvariants, false},
		{"ranges", opt.RemoveRangeChecks, false},
		{"selects", opt.ConvertBranches, false},
		{"simplify", opt.Simplify, false},
		{"lower", opt.Lower, true},
		{"deadcode", opt.RemoveDeadCode, true},
	}
	optional := []string{inlining, lockElision}
	for _, p := range passes {
		if !p.required && !slices.Contains(optional, p.name) {
			optional = append(optional, p.name)
		}
	}
	for _, name := range skipped {
		if !slices.Contains(optional, name) {
			return nil, fmt.Errorf("there is no pass %q to skip; there are %s", name, strings.Join(optional, ", "))
		}
	}
	return slices.DeleteFunc(passes, func(p pass) bool { return !p.required && slices.Contains(skipped, p.name) }), nil
}
