package vm

import (
	"strconv"

	"actorjvm/classloader"
	"actorjvm/engine/adapter"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
)

// linkDirectly links a usual lambda, concatenation or method of a record without java.lang.invoke. It leaves any other call site without a target.
func (t *Thread) linkDirectly(user *classloader.Class, link *rc.Link, index uint16) (err error) {
	if !t.VM.restored.linksDirectly {
		return nil
	}
	var made *adapter.Adapter
	switch site := adapter.SiteAt(user, index); site.Bootstrap {
	case adapter.LambdaFactory():
		made, err = site.Lambda(t, func() string { return t.VM.nameLambda(user) })
	case adapter.ConcatFactory():
		made = site.Concat()
	case adapter.RecordMethods():
		made = site.Record()
	}
	if made == nil {
		return err
	}
	class, err := t.defineAdapter(user, made.File)
	if err != nil {
		return err
	}
	link.Op = rc.CallStatic
	if made.Singleton {
		instance, err := t.New(class)
		if err != nil {
			return err
		}
		link.Op, link.Appendix = rc.CallAppendix, t.VM.Heap.NewRootIn(user.Group(), instance)
	}
	for i := range class.Methods {
		if m := &class.Methods[i]; m.Name == adapter.Entry {
			link.Target = &t.VM.Routine(m).Body
		}
	}
	return nil
}

func (vm *VM) nameLambda(user *classloader.Class) string {
	if !vm.Release().NumbersLambdas {
		return user.Name + "$$Lambda"
	}
	return user.Name + "$$Lambda$" + strconv.Itoa(int(vm.restored.lambdas.Add(1)))
}

func (t *Thread) defineAdapter(user *classloader.Class, file []byte) (*classloader.Class, error) {
	if err := t.MakeRoomForClass(len(file)); err != nil {
		return nil, err
	}
	host, err := user.NestHost(t)
	if err != nil {
		return nil, err
	}
	h := t.VM.Heap
	domain := h.NewRoot(Get[heap.Ref](t, user.Mirror, t.VM.Known.ClassDomain))
	defer h.FreeRoot(domain)
	class, err := user.Loader.Define(t, &classloader.Definition{
		Data: file, Hidden: true, Trusted: true, Privileged: true, NestHost: host, ProtectionDomain: domain,
	})
	if err != nil {
		return nil, err
	}
	return class, class.Initialize(t)
}
