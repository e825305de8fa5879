package classloader

import (
	"strconv"
	"testing"

	"actorjvm/classloader/classfile"
)

func TestMembersAreFoundInNarrowAndWideClasses(t *testing.T) {
	for _, count := range []int{10, 3 * mostSearched} {
		c := new(Class)
		for i := range count {
			member := &classfile.Member{Name: strconv.Itoa(i / 2), Descriptor: strconv.Itoa(i % 2)}
			c.Fields, c.Methods = append(c.Fields, Field{Member: member, Injected: i == 0}), append(c.Methods, Method{Member: member})
		}
		for i := 1; i < count; i++ {
			if m := &c.Methods[i]; c.DeclaredMethod(m.Name, m.Descriptor) != m || c.declaredField(m.Name, m.Descriptor) != &c.Fields[i] {
				t.Fatalf("member %d of %d is not found", i, count)
			}
		}
		if c.DeclaredMethod("0", "2") != nil || c.declaredField("0", "0") != nil {
			t.Errorf("of %d members, an absent or an injected one is found", count)
		}
	}
}
