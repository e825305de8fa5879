package system

import (
	"os"
	"os/user"
	"strconv"

	"actorjvm/engine/lang/build"
	"actorjvm/engine/system/bridge"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// describeUser fills in the UnixSystem of the Unix login module. A user without an account has no name.
func describeUser(t *vm.Thread, this heap.Ref) error {
	kept, name := t.Keep(this), build.Null
	if account, err := bridge.Outside(t, func() (*user.User, error) { return user.LookupId(strconv.Itoa(os.Getuid())) }); err == nil {
		name = build.String(account.Username)
	}
	ids, _ := os.Getgroups() // the method declares no exception
	groups := make([]int64, len(ids))
	for i, id := range ids {
		groups[i] = int64(id)
	}
	_, err := build.Fill(t, kept.Get(), build.Value("uid", int64(os.Getuid())), build.Value("gid", int64(os.Getgid())),
		build.Made("username", name), build.Made("groups", build.Numbers(groups)))
	return err
}
