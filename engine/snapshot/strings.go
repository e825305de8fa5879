package snapshot

import "actorjvm/heap"

// Intern implements vm.Interner. What the program interns lasts for one execution. The library's strings stay, as its caches do.
func (p *Player) Intern(s heap.Ref, key string) (canonical heap.Ref) {
	w := p.world
	if p.part.IsOutside() || p.isCalledByLibrary() {
		return heap.Null
	}
	if !w.Alone {
		p.orderStep(p.Java.ClassOf(s).Mirror, 0)
	}
	if w.interned[key] == heap.Null {
		w.interned[key] = s
	}
	return w.interned[key]
}

func (p *Player) isCalledByLibrary() bool {
	for r := range p.Java.Routines() {
		if r.Method.Name != "intern" || r.Method.Class.Name != "java/lang/String" {
			return r.Method.Class.Loader.Privileged
		}
	}
	return true
}
