package network

import (
	"encoding/binary"
	"math"
	"net"
	"net/netip"
	"slices"

	"golang.org/x/sys/unix"

	"actorjvm/engine/lang/build"
	"actorjvm/engine/system/bridge"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// adapter is a network interface with its addresses.
type adapter struct {
	net.Interface
	prefixes []netip.Prefix
}

func (a adapter) has(address netip.Addr) bool {
	return slices.ContainsFunc(a.prefixes, func(p netip.Prefix) bool { return p.Addr() == address.WithZone("") })
}

func interfaceNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("init"),
		vm.Func0("getAll", func(t *vm.Thread) (heap.Ref, error) {
			all, err := adapters(t, func(adapter) bool { return true })
			if len(all) == 0 {
				return heap.Null, err
			}
			return build.Array(interfaceClass, all, func(a adapter) build.Maker { return a.describe })(t)
		}),
		vm.Func1("getByName0", func(t *vm.Thread, name heap.Ref) (heap.Ref, error) {
			wanted := t.Text(name)
			return findInterface(t, func(a adapter) bool { return a.Name == wanted })
		}),
		vm.Func1("getByIndex0", func(t *vm.Thread, index int32) (heap.Ref, error) {
			return findInterface(t, func(a adapter) bool { return a.Index == int(index) })
		}),
		vm.Func1("getByInetAddress0", func(t *vm.Thread, address heap.Ref) (heap.Ref, error) {
			wanted := addressIn(t, address)
			return findInterface(t, func(a adapter) bool { return a.has(wanted) })
		}),
		vm.Func1("boundInetAddress0", func(t *vm.Thread, address heap.Ref) (bool, error) {
			wanted := addressIn(t, address)
			found, err := adapters(t, func(a adapter) bool { return a.has(wanted) })
			return len(found) > 0, err
		}),
		flagNative("isUp0", net.FlagUp|net.FlagRunning),
		flagNative("isLoopback0", net.FlagLoopback),
		flagNative("supportsMulticast0", net.FlagMulticast),
		flagNative("isP2P0", net.FlagPointToPoint),
		vm.Func2("getMTU0", func(t *vm.Thread, name heap.Ref, _ int32) (int32, error) {
			found, err := named(t, name)
			return int32(found.MTU), err
		}),
		vm.Func3("getMacAddr0", func(t *vm.Thread, _, name heap.Ref, _ int32) (heap.Ref, error) {
			found, err := named(t, name)
			if len(found.HardwareAddr) == 0 {
				return heap.Null, err
			}
			return t.NewBytes(found.HardwareAddr)
		}),
	}
}

func named(t *vm.Thread, name heap.Ref) (net.Interface, error) {
	wanted := t.Text(name)
	found, err := bridge.Outside(t, func() (*net.Interface, error) { return net.InterfaceByName(wanted) })
	if err != nil {
		return net.Interface{}, optionException(unix.ENODEV)
	}
	return *found, nil
}

func flagNative(native string, flags net.Flags) vm.Native {
	return vm.Func2(native, func(t *vm.Thread, name heap.Ref, _ int32) (bool, error) {
		found, err := named(t, name)
		return found.Flags&flags == flags, err
	})
}

// adapters lists the wanted interfaces among those that have an address.
func adapters(t *vm.Thread, wanted func(adapter) bool) (found []adapter, err error) {
	ipv6, err := useIPv6(t)
	if err != nil {
		return nil, err
	}
	err = bridge.Syscall(t, func() error {
		all, err := net.Interfaces()
		for _, each := range all {
			addresses, err := each.Addrs()
			if err != nil {
				return err
			}
			a := adapter{Interface: each}
			for _, address := range addresses {
				if prefix, err := netip.ParsePrefix(address.String()); err == nil && (ipv6 || prefix.Addr().Is4()) {
					a.prefixes = append(a.prefixes, prefix)
				}
			}
			if len(a.prefixes) > 0 && wanted(a) {
				found = append(found, a)
			}
		}
		return err
	})
	if err != nil {
		return nil, optionException(err)
	}
	return found, nil
}

func findInterface(t *vm.Thread, wanted func(adapter) bool) (heap.Ref, error) {
	found, err := adapters(t, wanted)
	if len(found) == 0 {
		return heap.Null, err
	}
	return found[0].describe(t)
}

const interfaceClass = "java/net/NetworkInterface"

// describe makes the NetworkInterface.
func (a adapter) describe(t *vm.Thread) (heap.Ref, error) {
	object, err := t.Construct(interfaceClass, "()V")
	if err != nil {
		return heap.Null, err
	}
	owner := t.Keep(object)
	address := func(p netip.Prefix) build.Maker { return a.address(owner, p.Addr()) }
	binding := func(p netip.Prefix) build.Maker {
		return build.Object("java/net/InterfaceAddress",
			build.Made("address", address(p)), build.Value("maskLength", int16(p.Bits())), build.Made("broadcast", a.broadcast(p)))
	}
	return build.Fill(t, object, build.Value("index", int32(a.Index)),
		build.Made("name", build.String(a.Name)), build.Made("displayName", build.String(a.Name)),
		build.Made("addrs", build.Array("java/net/InetAddress", a.prefixes, address)),
		build.Made("bindings", build.Array("java/net/InterfaceAddress", a.prefixes, binding)),
		build.Made("childs", build.Array[adapter](interfaceClass, nil, nil)))
}

// address scopes an IPv6 one to its interface.
func (a adapter) address(owner vm.Handle, address netip.Addr) build.Maker {
	return func(t *vm.Thread) (heap.Ref, error) {
		object, err := inetAddress(build.Null, withScope(address, uint32(a.Index)))(t)
		if err == nil && address.Is6() {
			vm.SetField(t, vm.Field[heap.Ref](t, object, "holder6"), "scope_ifname", owner.Get())
		}
		return object, err
	}
}

func (a adapter) broadcast(prefix netip.Prefix) build.Maker {
	if !prefix.Addr().Is4() || a.Flags&net.FlagBroadcast == 0 {
		return build.Null
	}
	last := binary.BigEndian.Uint32(prefix.Addr().AsSlice()) | math.MaxUint32>>prefix.Bits()
	return inetAddress(build.Null, netip.AddrFrom4(bytesOf(int32(last))))
}
