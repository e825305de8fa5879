package engine

import (
	"go.uber.org/zap/zapcore"

	"actorjvm/actors"
	"actorjvm/engine/jit"
	"actorjvm/engine/vm"
)

// addCompiler gives the machine its compiler, unless it is only to interpret.
func (v *VM) addCompiler() error {
	o, debug := &v.options, &v.options.Debug
	if o.Mode == Interpreted {
		return nil
	}
	compiler, err := jit.New(v.machine, jit.Options{
		Log: actors.NewLogger(o.Stdout, zapcore.InfoLevel), PrintCompilation: debug.PrintCompilation,
		PrintIR: debug.PrintIR, CompileOnly: debug.CompileOnly, SkipPasses: debug.SkipPasses, VerifyIR: debug.VerifyIR,
	})
	if err != nil {
		return err
	}
	v.machine.UseCompiler(compiler, vm.Policy{Eager: o.Mode == Compiled, Foreground: debug.Foreground, DeoptimizeEvery: debug.DeoptimizeEvery})
	return nil
}
