package vm

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"actorjvm/classloader"
	"actorjvm/engine/compiled"
	"actorjvm/heap"
)

// Unloading takes two steps. In the pause that finds classes dead, the code that knows of them stops.
// Their records are forgotten as soon as no compilation, which may still be reading them, is under way.
//
// Compiled code keeps nothing alive by itself: its classes and constants are held by its frames.
type unloading struct {
	compiling sync.RWMutex // each compilation reads; forgetting writes
	// How far each step has got, in Heap.GroupDeaths.
	stopped, forgotten atomic.Uint64

	mu      sync.Mutex
	watched []*compiled.Code // installed, and with constants or unloadable classes
}

// visitRunningClasses passes on copies of the references that keep the code of the thread's frames valid.
func (t *Thread) visitRunningClasses(visit func(*heap.Ref)) {
	hold := func(r heap.Ref) { visit(&r) }
	var last *compiled.Code
	t.walk(func(f frame, _ bool) bool {
		if class := f.body().Method.Class; class.Group() != nil {
			hold(class.Mirror)
		}
		return true
	}, func(f codeFrame) bool {
		if f.code == last {
			return true
		}
		last = f.code
		for _, class := range f.code.Unloadable {
			hold(class.Mirror)
		}
		for _, root := range f.code.Roots {
			hold(t.base.Deref(root))
		}
		return true
	})
}

// unloadableIn lists the classes that code knows of and that are not permanent.
func unloadableIn(code *compiled.Code) (classes []*classloader.Class) {
	add := func(class *classloader.Class) {
		if class != nil && class.Group() != nil && !slices.Contains(classes, class) {
			classes = append(classes, class)
		}
	}
	add(code.Body.Method.Class)
	for _, assumption := range code.Assumptions {
		add(assumption.Target.Class)
	}
	for i := range code.Sites {
		site := &code.Sites[i]
		add(site.Class)
		for at := site.Position; at != nil; at = at.Caller {
			add(at.Body.Method.Class)
		}
		for _, object := range site.Objects {
			add(object.Class)
		}
	}
	return classes
}

// compileAndInstall fails if the task is worth trying again.
func (vm *VM) compileAndInstall(task compiled.Task) (r *Routine, err error) {
	u := &vm.unloading
	defer vm.forgetUnloaded()
	u.compiling.RLock()
	defer u.compiling.RUnlock()
	if task.Body.Method.Class.Unloaded() {
		return nil, nil
	}
	r = vm.Routine(task.Body.Method)
	code, err := vm.tiers.compiler.Compile(task)
	if code == nil {
		return r, err
	}
	code.Unloadable = unloadableIn(code)
	vm.Heap.WhileStill(func() {
		// While dead classes are still on record, the compiler may have read anything of theirs.
		stale := u.forgotten.Load() != vm.Heap.GroupDeaths()
		if !stale && vm.Area.Assume(code.Assumptions, code, func() { vm.install(r, code) }) {
			vm.watch(code)
		} else {
			vm.discard(code)
			err = errStale
		}
	})
	return r, err
}

func (vm *VM) watch(code *compiled.Code) {
	if len(code.Roots)+len(code.Unloadable) == 0 {
		return
	}
	for _, root := range code.Roots {
		vm.Heap.Weaken(root)
	}
	u := &vm.unloading
	u.mu.Lock()
	defer u.mu.Unlock()
	u.watched = append(u.watched, code)
}

// freeConstants is for code that has stopped and has no frames.
func (vm *VM) freeConstants(code *compiled.Code) {
	for _, root := range code.Roots {
		vm.Heap.FreeRoot(root)
	}
	code.Roots, code.Unloadable = nil, nil
}

// unload follows a trace of the whole heap. The world is stopped.
func (vm *VM) unload() {
	u := &vm.unloading
	cleared := func(root heap.Root) bool { return vm.Heap.Deref(root) == heap.Null }
	anyStopped := false
	u.mu.Lock()
	u.watched = slices.DeleteFunc(u.watched, func(code *compiled.Code) bool {
		if slices.ContainsFunc(code.Unloadable, (*classloader.Class).Unloaded) || slices.ContainsFunc(code.Roots, cleared) {
			vm.stop(code, "unloading")
			vm.freeConstants(code)
			anyStopped = true
		}
		return len(code.Roots)+len(code.Unloadable) == 0
	})
	u.mu.Unlock()
	if anyStopped {
		vm.sweep(false) // retired code would keep the records of its classes
	}
	u.stopped.Store(vm.Heap.GroupDeaths())
	vm.forgetUnloaded()
}

// forgetUnloaded drops the records of dead classes, unless a compilation will do that when it ends.
func (vm *VM) forgetUnloaded() {
	u := &vm.unloading
	for u.forgotten.Load() != u.stopped.Load() && u.compiling.TryLock() {
		vm.forgetStopped()
		u.compiling.Unlock()
	}
}

// forgetRoutines also empties the inline caches of dead classes. Running threads cannot
// tell, since no receiver matches those.
//
//go:norace
func (vm *VM) forgetRoutines() {
	vm.routines.Lock()
	defer vm.routines.Unlock()
	vm.allMade = slices.DeleteFunc(vm.allMade, func(r *Routine) bool {
		if r.Method.Class.Unloaded() {
			atomic.StoreUintptr(routineSlot(vm.Heap.Base, r.Method.ID), 0)
			return true
		}
		for i := 0; r.Translated() && i < len(r.Code); i++ {
			if site := r.Code[i].Site; site != nil {
				for j := range site.Receivers {
					if cached := &site.Receivers[j]; cached.Class != 0 && vm.Area.Class(cached.Class).Unloaded() {
						cached.Class, cached.Count, cached.Target = 0, 0, nil
					}
				}
			}
		}
		return false
	})
}

// forgetStopped needs unloading.compiling to be locked.
func (vm *VM) forgetStopped() {
	u := &vm.unloading
	vm.Heap.WhileStill(func() {
		deaths := vm.Heap.GroupDeaths()
		if deaths != u.stopped.Load() {
			return // a pause is about to stop more code
		}
		u.forgotten.Store(deaths)
		vm.forgetRoutines()
		vm.Area.Forget(vm.mentionedClasses)
		vm.constants.mu.Lock()
		defer vm.constants.mu.Unlock()
		maps.DeleteFunc(vm.constants.values, func(key constantKey, _ constant) bool { return key.class.Unloaded() })
	})
}
