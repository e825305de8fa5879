package niofs

import (
	"os/user"
	"strconv"

	"golang.org/x/sys/unix"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func userNatives() []vm.Native {
	return []vm.Native{
		nameByID("getpwuid", user.LookupId, func(u *user.User) string { return u.Username }),
		nameByID("getgrgid", user.LookupGroupId, func(g *user.Group) string { return g.Name }),
		idByName("getpwnam0", user.Lookup, func(u *user.User) string { return u.Uid }),
		idByName("getgrnam0", user.LookupGroup, func(g *user.Group) string { return g.Gid }),
	}
}

func nameByID[T any](native string, lookUp func(string) (*T, error), name func(*T) string) vm.Native {
	return vm.Func1(native, func(t *vm.Thread, id int32) (heap.Ref, error) {
		return text(t, func() (string, error) {
			found, err := lookUp(strconv.FormatUint(uint64(uint32(id)), 10))
			if err != nil {
				return "", unix.ENOENT
			}
			return name(found), nil
		})
	})
}

// idByName declares a native that gives -1 for an unknown name.
func idByName[T any](native string, lookUp func(string) (*T, error), id func(*T) string) vm.Native {
	return vm.Func1(native, func(t *vm.Thread, name bridge.Address) (int32, error) {
		return count(t, func() (int, error) {
			found, err := lookUp(bridge.CString(name))
			if err != nil {
				return -1, nil
			}
			return strconv.Atoi(id(found))
		})
	})
}
