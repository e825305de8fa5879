package vm

import (
	"sync/atomic"

	"actorjvm/classloader"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// guard is the VM's share of the security manager. The library does all the other checks.
type guard struct {
	// manager is System's static field, or nil in a release without one. Mirrors do not move.
	manager *uint32
}

func (g *guard) watch(base heap.Base, system *classloader.Class) {
	if f := system.FieldNamed("security"); f != nil {
		g.manager = mem.At[uint32](base.Field(system.Mirror, f.Offset))
	}
}

// Installed implements classloader.Guard.
func (g *guard) Installed() bool { return g.manager != nil && atomic.LoadUint32(g.manager) != 0 }

// CheckPackage implements classloader.Guard.
func (g *guard) CheckPackage(asker classloader.Thread, user, target *classloader.Class) error {
	t := asker.(*Thread)
	domain := Get[heap.Ref](t, user.Mirror, t.VM.Known.ClassDomain)
	if domain == heap.Null {
		return nil
	}
	_, err := t.CallSpecial(t.VM.Known.ClassLoader, "checkPackageAccess", "(Ljava/lang/Class;Ljava/security/ProtectionDomain;)V",
		Bits(t.base.Deref(user.Loader.Object)), Bits(target.Mirror), Bits(domain))
	return err
}
