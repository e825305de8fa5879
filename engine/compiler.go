package engine

import (
	"cmp"
	"fmt"
	"runtime"

	"go.uber.org/zap/zapcore"

	"actorjvm/actors"
	"actorjvm/engine/compiled"
	"actorjvm/engine/jit"
	"actorjvm/engine/vm"
)

// Tiers says which tiers of the compiler are used.
type Tiers uint8

// The choices of tiers.
const (
	BothTiers Tiers = iota
	QuickTier
	OptimizingTier
)

// The bounds of CompilerOptions.CodeCacheSize, in bytes.
const (
	MinCodeCache     = 64 << 10
	MaxCodeCache     = 2 << 30
	defaultCodeCache = 240 << 20
)

// CompilerOptions steer the compiler. The zero value of each field is its default.
type CompilerOptions struct {
	jit.Options
	Tiers Tiers
	// ThresholdScaling multiplies the counts at which methods are compiled.
	ThresholdScaling float64
	// Foreground makes a thread wait for the methods that it finds hot to be compiled.
	Foreground bool
}

// possibleMode is the mode that this processor allows, if it stands for the one that is wanted.
func possibleMode(wanted Mode) (Mode, error) {
	switch {
	case compiled.Supported:
		return wanted, nil
	case wanted == Compiled:
		return wanted, fmt.Errorf("-Xcomp: ajvm has no compiler for %s, and only interprets there", runtime.GOARCH)
	}
	return Interpreted, nil
}

// addCompiler gives the machine its compiler, unless it is only to interpret.
func (v *VM) addCompiler() error {
	o, c := &v.options, v.options.Compiler
	if o.Mode == Interpreted {
		return nil
	}
	if c.CodeCacheSize < MinCodeCache || c.CodeCacheSize > MaxCodeCache {
		return fmt.Errorf("the code cache size must be from %d KiB to %d GiB", MinCodeCache>>10, MaxCodeCache>>30)
	}
	compiler, err := jit.New(v.machine, c.Options, actors.NewLogger(o.Stdout, zapcore.InfoLevel))
	if err != nil {
		return err
	}
	policy := vm.Policy{
		First: compiled.Quick, Last: compiled.Optimized, Scale: cmp.Or(c.ThresholdScaling, 1),
		Eager: o.Mode == Compiled, Foreground: c.Foreground, DeoptimizeEvery: o.Debug.DeoptimizeEvery,
	}
	switch c.Tiers {
	case QuickTier:
		policy.Last = compiled.Quick
	case OptimizingTier:
		policy.First = compiled.Optimized
	}
	return v.machine.UseCompiler(compiler, policy)
}
