package classloader

import (
	"cmp"
	"strings"
	"sync"

	"actorjvm/classloader/classfile"
)

// constraints are the loading constraints of JVMS 5.3.4: when code of two loaders shares a member,
// each name in its descriptor must mean one class to both.
type constraints struct {
	mu     sync.Mutex // taken before any Loader.mu
	groups map[initiation]*agreement
}

type initiation struct {
	loader *Loader
	name   string
}

// agreement is a set of loaders that must agree on a name, and its class once any of them has loaded it.
type agreement struct {
	loaders []*Loader
	class   *Class
}

// constrain imposes the constraints of a member that code of class user reaches in class holder.
func constrain(user, holder *Class, member *classfile.Member) (err error) {
	a, b := cmp.Or(user.Loader.Resolver, user.Loader), holder.Loader
	if a == b {
		return nil
	}
	impose := func(descriptor string) {
		element := descriptor[classfile.Dimensions(descriptor):]
		// Only the JDK defines the classes under java, so they need no record.
		if name := classfile.ClassNameOf(element); name != element && !strings.HasPrefix(name, "java/") && !a.area.constraints.join(name, a, b) {
			err = Throw("LinkageError", "loader constraint violation: for %s.%s, the class loader %s of %s and the class loader %s of %s "+
				"have different Class objects for the type %s", holder, member.Name, a.Name, user, b.Name, holder, Dotted(name))
		}
	}
	if member.Descriptor[0] == '(' {
		impose(classfile.EachParameter(member.Descriptor, impose))
	} else {
		impose(member.Descriptor)
	}
	return err
}

// constrainOverrides imposes the constraints of c's methods that override those of holder and its supertypes (JVMS 5.4.2).
func (c *Class) constrainOverrides(holder *Class, seen map[*Class]bool) error {
	if holder == nil || holder.Super == nil || seen[holder] {
		return nil
	}
	seen[holder] = true
	for i := 0; holder.Loader != c.Loader && i < len(holder.Methods); i++ {
		inherited := &holder.Methods[i]
		if inherited.IsStatic() || inherited.Name == "<init>" {
			continue
		}
		if m := c.DeclaredMethod(inherited.Name, inherited.Descriptor); m != nil && m.overrides(inherited) {
			if err := constrain(c, holder, inherited.Member); err != nil {
				return err
			}
		}
	}
	for _, super := range holder.Interfaces {
		if err := c.constrainOverrides(super, seen); err != nil {
			return err
		}
	}
	return c.constrainOverrides(holder.Super, seen)
}

// join makes two loaders agree on a name, and reports whether they still can.
func (cs *constraints) join(name string, a, b *Loader) bool {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	first, second := cs.agreementOf(a, name), cs.agreementOf(b, name)
	if first == second {
		return true
	}
	if first.class != nil && second.class != nil && first.class != second.class {
		return false
	}
	if cs.groups == nil {
		cs.groups = map[initiation]*agreement{}
	}
	if len(first.loaders) < len(second.loaders) {
		first, second = second, first
	}
	cs.groups[initiation{first.loaders[0], name}] = first
	for _, l := range second.loaders {
		cs.groups[initiation{l, name}] = first
	}
	first.loaders, first.class = append(first.loaders, second.loaders...), cmp.Or(first.class, second.class)
	return true
}

func (cs *constraints) agreementOf(l *Loader, name string) *agreement {
	if group := cs.groups[initiation{l, name}]; group != nil {
		return group
	}
	return &agreement{loaders: []*Loader{l}, class: l.Loaded(name)}
}

// record enters c in l's table, and returns whichever class of that name got there first.
func (l *Loader) record(c *Class) (*Class, error) {
	cs := &l.area.constraints
	cs.mu.Lock()
	defer cs.mu.Unlock()
	l.mu.Lock()
	defer l.mu.Unlock()
	if first := l.find(c.Name); first != nil {
		return first, nil
	}
	if group := cs.groups[initiation{l, c.Name}]; group != nil {
		if group.class != nil && group.class != c {
			return nil, Throw("LinkageError", "loader constraint violation: loader %s wants to load %s %s. "+
				"A different %s with the same name was previously loaded by %s. (%s)",
				l.Name, c.sort(), c, group.class.sort(), group.class.Loader.Name, group.class.Whereabouts())
		}
		group.class = c
	}
	l.classes[c.Name] = c
	l.area.initiations.Add(1)
	l.area.retain(l.Group, c)
	return c, nil
}
