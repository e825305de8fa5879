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
	"actorjvm/engine/regcode"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

const (
	cacheSize = 512 << 20
	// maxInstrs is the size of the largest method that is compiled.
	maxInstrs = 20000
)

// Options are the compiler's debug switches.
type Options struct {
	// Log gets what the others ask for.
	Log              *zap.Logger
	PrintCompilation bool
	// PrintIR and CompileOnly select methods by a part of their Name.
	PrintIR, CompileOnly string
	SkipPasses           []string
	VerifyIR             bool
}

// Compiler implements vm.Compiler.
type Compiler struct {
	Options
	vm      *vm.VM
	cache   *compiled.Cache
	stubs   *amd64.Stubs
	machine *regalloc.Machine
	passes  []pass
	start   time.Time
	full    sync.Once
}

// New makes a VM's compiler.
func New(machine *vm.VM, options Options) (*Compiler, error) {
	c := &Compiler{Options: options, vm: machine, machine: amd64.Machine(), start: time.Now()}
	var err error
	if c.passes, err = choosePasses(options.SkipPasses); err != nil {
		return nil, err
	}
	if c.cache, err = compiled.NewCache(cacheSize); err != nil {
		return nil, err
	}
	if c.stubs, err = amd64.NewStubs(c.cache); err != nil {
		return nil, errors.Join(err, c.cache.Close())
	}
	compiled.SetEntry(machine.Heap.Base, 0, c.stubs.Dispatch)
	return c, nil
}

// Stubs implements vm.Compiler.
func (c *Compiler) Stubs() compiled.Stubs { return c.stubs.Stubs }

// Cache implements vm.Compiler.
func (c *Compiler) Cache() *compiled.Cache { return c.cache }

// Stop implements vm.Compiler.
func (c *Compiler) Stop(code *compiled.Code) { c.stubs.Stop(c.cache, code) }

// Retired implements vm.Compiler.
func (c *Compiler) Retired(code *compiled.Code, why string) {
	if c.PrintCompilation {
		c.print(code.Body, code.Loop, "made not entrant: "+why)
	}
}

// Name is how logs and switches name a method.
func Name(b *regcode.Body) string { return b.Method.Class.JavaName() + "::" + b.Method.Name }

func (c *Compiler) print(b *regcode.Body, loop int, what string) {
	name := Name(b)
	if loop != compiled.NoLoop {
		name += fmt.Sprintf(" @ %d", b.Notes[loop].BCI)
	}
	c.Log.Info(fmt.Sprintf("%7d %s (%d bytes)   %s", time.Since(c.start).Milliseconds(), name, len(b.Source.Bytes), what))
}

// Compile implements vm.Compiler.
func (c *Compiler) Compile(body *regcode.Body, loop, retired int) *compiled.Code {
	if len(body.Code) > maxInstrs || c.CompileOnly != "" && !strings.Contains(Name(body), c.CompileOnly) {
		return nil
	}
	began, stage := time.Now(), "build"
	defer func() {
		if reason := recover(); reason != nil {
			panic(fmt.Sprintf("compiling %s, in %s: %v", body.Method, stage, reason))
		}
	}()
	dumps := c.PrintIR != "" && strings.Contains(Name(body), c.PrintIR)
	options := build.Options{
		Retired: retired, NoInline: slices.Contains(c.SkipPasses, inlining), Supports: amd64.Supports, CodeSize: c.vm.CodeSize,
	}
	if dumps {
		options.Explain = c.explain
	}
	var constants build.Constants
	f := build.Graph(c.vm, body, loop, &constants, options)
	for _, p := range c.passes {
		stage = p.name
		p.run(f)
		c.inspect(f, stage, dumps)
	}
	stage = "code generation"
	result := amd64.Emit(f, regalloc.Allocate(f, c.machine), c.stubs)
	placed := result != nil && c.place(result)
	roots := constants.Release(c.vm.Heap, func(root heap.Root, class *classloader.Class) bool {
		// A MemberName stands for a method that the code may call without it.
		return placed && (result.Roots[root] || class == c.vm.Known.MemberName)
	})
	if !placed {
		return nil
	}
	result.Code.Roots = roots
	if c.PrintCompilation {
		c.print(body, loop, fmt.Sprintf("compiled to %d bytes in %d us", result.Code.Size, time.Since(began).Microseconds()))
	}
	return result.Code
}

func (c *Compiler) explain(depth int, callee *regcode.Body, objection string) {
	if objection == "" {
		objection = "inlined"
	}
	c.Log.Info(fmt.Sprintf("%*s%s: %s", 2*depth, "", Name(callee), objection))
}

func (c *Compiler) inspect(f *ir.Func, pass string, dumps bool) {
	if dumps {
		c.Log.Info(fmt.Sprintf("%s after %s\n%v", Name(f.Body), pass, f))
	}
	if c.VerifyIR {
		if err := f.Check(); err != nil {
			panic(err)
		}
	}
}

func (c *Compiler) place(result *amd64.Result) bool {
	code := result.Code
	if code.Start = c.cache.Reserve(code.Size, code); code.Start == 0 {
		c.full.Do(func() { c.Log.Warn("ajvm: the code cache is full, so no more methods are compiled") })
		return false
	}
	c.cache.Write(code.Start, result.Link())
	return true
}
