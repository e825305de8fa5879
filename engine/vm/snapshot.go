package vm

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"actorjvm/classloader"
	"actorjvm/engine/compiled"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
	"actorjvm/heap/flat"
	"actorjvm/heap/mem"
)

// restored is what a VM keeps of its snapshot, to look up when it first needs it.
type restored struct {
	constants, links []savedResult
	// unmade stands in for the routines of the methods that restored MemberNames name.
	// Its budget stays zero, so a call of it leaves the interpreter's loop.
	unmade Routine
	// linksDirectly is set in a restored VM only, since none of the library's switches for lambdas and concatenation is set there.
	linksDirectly bool
	lambdas       atomic.Uint32 // that have been linked directly
}

// savedResult is a resolved constant, under its class and index, or a linked call, under its method and bytecode index.
type savedResult struct {
	key    uint64
	value  heap.Root // the constant, or the appendix
	target classloader.MethodID
}

func resultKey[ID ~uint32](owner ID, index uint16) uint64 { return uint64(owner)<<16 | uint64(index) }

func putResults(w *flat.Writer, results []savedResult) {
	slices.SortFunc(results, func(a, b savedResult) int { return cmp.Compare(a.key, b.key) })
	flat.Put(w, results...)
}

func findResult(results []savedResult, key uint64) (savedResult, bool) {
	i, found := slices.BinarySearchFunc(results, key, func(r savedResult, key uint64) int { return cmp.Compare(r.key, key) })
	if !found {
		return savedResult{}, false
	}
	return results[i], true
}

type savedVM struct {
	prototypes         prototypes
	hashSeeds, defined uint32
}

// Save writes the heap, the classes and what has been resolved in them, but no threads, translations or profiles.
// It is for the only thread of a VM that has no compiler, outside any Java frame. No Java code may run afterwards.
func (t *Thread) Save(w *flat.Writer) (err error) {
	vm, known := t.VM, &t.VM.Known
	constants, err := vm.constants.results()
	if err != nil {
		return err
	}
	links, named := vm.linkedAdapters(), map[classloader.MethodID]bool{}
	vm.Heap.Save(w, func(object heap.Ref) {
		const isField = 0x40000 // among a MemberName's flags
		switch class := t.ClassOf(object); {
		case class == known.MemberName && Field[int32](t, object, "flags")&isField == 0:
			named[classloader.MethodID(Get[int32](t, object, known.MemberTarget))] = true
		case class.IsSubclassOf(known.Throwable) && Get[int32](t, object, known.TraceDepth) != 0:
			err = fmt.Errorf("the stack trace of a %s cannot be saved", class)
		}
	})
	delete(named, 0)
	err = errors.Join(err, vm.Area.Save(w))
	flat.Put(w, savedVM{known.prototypes, vm.hashSeeds.Load(), uint32(vm.defined.Load())})
	flat.Put(w, slices.Sorted(maps.Keys(named))...)
	flat.PutIndex(w, vm.strings.roots)
	putResults(w, constants)
	putResults(w, links)
	return err
}

func (table *constantTable) results() (results []savedResult, _ error) {
	for key, resolved := range table.values {
		if resolved.failure != nil {
			return nil, resolved.failure
		}
		results = append(results, savedResult{key: resultKey(key.class.ID, key.index), value: resolved.value})
	}
	return results, nil
}

// linkedAdapters lists the calls that java.lang.invoke has linked.
func (vm *VM) linkedAdapters() (results []savedResult) {
	for _, r := range vm.allMade {
		for i := range r.Code {
			if in := &r.Code[i]; callsAdapter(&r.Body, in) {
				if link := in.Site.Link.Load(); link != nil && link.Target != nil {
					results = append(results, savedResult{resultKey(r.Method.ID, r.Notes[i].BCI), link.Appendix, link.Target.Method.ID})
				}
			}
		}
	}
	return results
}

// callsAdapter reports whether linking an instruction takes a call into java.lang.invoke.
func callsAdapter(b *rc.Body, in *rc.Instr) bool {
	if in.Base != rc.InvokeVirtual {
		return in.Base == rc.InvokeDynamic
	}
	user := b.Method.Class
	class, _, _ := user.File.Pool.MemberRef(b.Note(in).Index)
	if name := user.File.Pool.ClassName(class); name != "java/lang/invoke/MethodHandle" && name != "java/lang/invoke/VarHandle" {
		return false
	}
	_, m, err := user.ResolveMethod(nil, b.Note(in).Index)
	return err == nil && m.IsPolymorphic()
}

// Restore fills a VM that has its compiler, if any, and no threads yet. The first thread must still call Bootstrap.
// It does nothing, and reports false, if the heap is too small. The data must outlive the VM.
func (vm *VM) Restore(r *flat.Reader) bool {
	if !vm.Heap.Restore(r) {
		return false
	}
	vm.Area.Restore(r)
	saved, known := flat.Take[savedVM](r)[0], &vm.Known
	known.prototypes = saved.prototypes
	known.ClassID, known.ClassModule = vm.Area.ClassClass.FieldNamed("vmClass").Offset, vm.Area.ClassClass.FieldNamed("module").Offset
	vm.hashSeeds.Store(saved.hashSeeds)
	vm.defined.Store(int64(saved.defined))
	for _, id := range flat.Take[classloader.MethodID](r) {
		*routineSlot(vm.Heap.Base, id) = uintptr(mem.Of(&vm.restored.unmade))
		compiled.SetEntry(vm.Heap.Base, id, vm.tiers.stubs.Interpret)
	}
	vm.strings.saved = flat.TakeIndex[heap.Root](r)
	vm.restored.constants, vm.restored.links = flat.Take[savedResult](r), flat.Take[savedResult](r)
	vm.restored.linksDirectly = vm.direct
	return true
}

// restoredLink is how a call was linked in the snapshot, or nil.
func (vm *VM) restoredLink(b *rc.Body, in *rc.Instr) *rc.Link {
	saved, found := findResult(vm.restored.links, resultKey(b.Method.ID, b.Note(in).BCI))
	if !found {
		return nil
	}
	link := &rc.Link{Op: rc.CallStatic, Count: len(in.Site.Args), Appendix: saved.value, Target: &vm.Routine(vm.Area.Method(saved.target)).Body}
	if saved.value != 0 {
		link.Op = rc.CallAppendix
	}
	return link
}

// namedRoutine is the routine of a method that a MemberName names.
func (vm *VM) namedRoutine(id classloader.MethodID) *Routine {
	if r := routineAt(vm.Heap.Base, id); r != &vm.restored.unmade {
		return r
	}
	return vm.Routine(vm.Area.Method(id))
}

// memberTarget is the method of a resolved MemberName.
func (vm *VM) memberTarget(member heap.Ref) *rc.Body {
	return &vm.namedRoutine(*mem.At[classloader.MethodID](vm.Heap.Field(member, vm.Known.MemberTarget))).Body
}

// LinkAdapters links the lambdas, the other dynamic call sites and the calls of handles in a class's code.
// It does not initialise the class.
func (t *Thread) LinkAdapters(c *classloader.Class) error {
	for i := range c.Methods {
		if c.Methods[i].Code() == nil {
			continue
		}
		b := &t.VM.Routine(&c.Methods[i]).Body
		err := t.VM.Translate(b)
		for j := 0; err == nil && j < len(b.Code); j++ {
			if in := &b.Code[j]; callsAdapter(b, in) && in.Site.Link.Load() == nil {
				_, err = t.link(b, in)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// RehearseCallSite links a dynamic call site of a class's pool that no instruction need use, and drops the result.
func (t *Thread) RehearseCallSite(c *classloader.Class, index uint16) error {
	defer t.Release(t.Mark())
	var link rc.Link
	err := t.linkAdapter(c, &link, "linkCallSite", int32(index), t.bootstrapMakers(c, index)...)
	if link.Appendix != 0 {
		t.VM.Heap.SetRoot(link.Appendix, heap.Null)
	}
	return err
}

// Resume makes a thread that was spawned without a java.lang.Thread go on as a restored one.
func (t *Thread) Resume(object heap.Ref) { t.adopt(object) }
