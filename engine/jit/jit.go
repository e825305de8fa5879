// Package jit is the compiler. It builds a graph from register code (build, ir), improves it (opt),
// allocates registers (regalloc) and encodes it (amd64). It runs beside Java threads, and is none itself.
package jit

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"go.uber.org/zap"

	"actorjvm/classloader"
	"actorjvm/engine/compiled"
	"actorjvm/engine/jit/amd64"
	"actorjvm/engine/jit/build"
	"actorjvm/engine/jit/ir"
	"actorjvm/engine/jit/regalloc"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// maxInstrs is the size of the largest method that is compiled.
const maxInstrs = 20000

// Options steer the compiler.
type Options struct {
	CodeCacheSize int
	// NoAVX keeps to SSE2, and NoAVX512 to AVX2, whatever the processor has.
	NoAVX, NoAVX512 bool
	// SkipPasses names optional passes to leave out.
	SkipPasses []string
	// CompileOnly leaves methods to the interpreter unless their names, like "java.lang.String::hashCode", contain it.
	CompileOnly string

	PrintCompilation, PrintInlining bool
	// PrintIR dumps the work on each method whose name contains it.
	PrintIR string
	// PerfMap names generated code for Linux's perf, in /tmp/perf-PID.map.
	PerfMap bool
	// VerifyIR checks the graph after each pass.
	VerifyIR bool
}

// Compiler implements vm.Compiler.
type Compiler struct {
	*reporter
	options Options
	vm      *vm.VM
	cache   *compiled.Cache
	stubs   *amd64.Stubs
	machine *regalloc.Machine
	clock   func() mem.Addr
	passes  [compiled.Optimized + 1][]pass
}

// New makes a VM's compiler. What the options ask to have printed goes to log.
func New(machine *vm.VM, options Options, log *zap.Logger) (_ *Compiler, err error) {
	c := &Compiler{options: options, vm: machine, machine: amd64.Machine()}
	c.clock = sync.OnceValue(func() mem.Addr {
		if !machine.HasHostClocks() {
			return 0
		}
		return compiled.KernelClock()
	})
	if c.cache, err = compiled.NewCache(options.CodeCacheSize); err != nil {
		return nil, err
	}
	if c.stubs, err = amd64.NewStubs(c.cache, amd64.LevelWithout(options.NoAVX, options.NoAVX512), vm.FaultMemoOffset); err == nil {
		err = c.choosePasses()
	}
	if err == nil {
		c.reporter, err = newReporter(&c.options, log)
	}
	if err != nil {
		return nil, errors.Join(err, c.cache.Close())
	}
	c.mapForPerf(c.stubs.Start, c.stubs.Size, "ajvm stubs")
	compiled.SetEntry(machine.Heap.Base, 0, c.stubs.Dispatch)
	return c, nil
}

// Stubs implements vm.Compiler.
func (c *Compiler) Stubs() compiled.Stubs { return c.stubs.Stubs }

// Cache implements vm.Compiler.
func (c *Compiler) Cache() *compiled.Cache { return c.cache }

// Stop implements vm.Compiler.
func (c *Compiler) Stop(code *compiled.Code) { c.stubs.Stop(c.cache, code) }

// Close implements vm.Compiler.
func (c *Compiler) Close() error { return errors.Join(c.close(), c.cache.Close()) }

// Compile implements vm.Compiler.
func (c *Compiler) Compile(task compiled.Task) (code *compiled.Code, err error) {
	if len(task.Body.Code) > maxInstrs || c.options.CompileOnly != "" && !strings.Contains(nameOf(task.Body), c.options.CompileOnly) {
		return nil, nil
	}
	began, stage := time.Now(), "build"
	defer func() {
		if reason := recover(); reason != nil {
			panic(fmt.Sprintf("compiling %s, in %s: %v", task.Body.Method, stage, reason))
		}
	}()
	var constants build.Constants
	var inlining strings.Builder
	f := build.Graph(c.vm, &constants, build.Options{
		Task: task, NoInline: slices.Contains(c.options.SkipPasses, inlinePass),
		Supports: amd64.Supports, Clock: c.clock, CodeSize: c.vm.CodeSize, Explain: c.explainer(task.Body, &inlining),
	})
	for _, p := range c.passes[task.Tier] {
		stage = p.name
		p.run(f)
		c.inspect(f, stage)
	}
	stage = "code generation"
	result := amd64.Emit(f, regalloc.Allocate(f, c.machine), c.stubs)
	if result != nil {
		if result.Code.Start, err = c.cache.Reserve(result.Code.Size, result.Code); err == nil {
			code = result.Code
		}
	}
	roots := constants.Release(c.vm.Heap, func(root heap.Root, class *classloader.Class) bool {
		// A MemberName stands for a method that the code may call without it.
		return code != nil && (result.Roots[root] || class == c.vm.Known.MemberName)
	})
	if code != nil {
		code.Tier, code.Roots, code.Mentioned = task.Tier, roots, f.MentionedClasses()
		c.cache.Write(code.Start, result.Link())
		c.compiled(code, time.Since(began), inlining.String())
	}
	return code, err
}

func (c *Compiler) inspect(f *ir.Func, pass string) {
	c.dump(f, pass)
	if c.options.VerifyIR {
		if err := f.Check(); err != nil {
			panic(err)
		}
	}
}
