package network

import (
	"encoding/binary"
	"math"
	"net"
	"net/netip"
	"slices"

	"golang.org/x/sys/unix"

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
			return bridge.NewArray(t, "[Ljava/net/NetworkInterface;", all, func(a adapter) (heap.Ref, error) { return newInterface(t, a) })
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
	return newInterface(t, found[0])
}

func newInterface(t *vm.Thread, a adapter) (heap.Ref, error) {
	object, err := t.Construct("java/net/NetworkInterface", "()V")
	if err != nil {
		return heap.Null, err
	}
	vm.SetField(t, object, "index", int32(a.Index))
	kept := t.Keep(object)
	name := func() (heap.Ref, error) { return t.NewString(a.Name) }
	address := func(p netip.Prefix) (heap.Ref, error) { return a.newAddress(t, kept, p.Addr()) }
	binding := func(p netip.Prefix) (heap.Ref, error) { return a.newBinding(t, kept, p) }
	return bridge.Fill(t, kept,
		bridge.Field{Name: "name", Make: name},
		bridge.Field{Name: "displayName", Make: name},
		bridge.Field{Name: "addrs", Make: func() (heap.Ref, error) { return bridge.NewArray(t, "[Ljava/net/InetAddress;", a.prefixes, address) }},
		bridge.Field{Name: "bindings", Make: func() (heap.Ref, error) {
			return bridge.NewArray(t, "[Ljava/net/InterfaceAddress;", a.prefixes, binding)
		}},
		bridge.Field{Name: "childs", Make: func() (heap.Ref, error) { return bridge.NewArray[adapter](t, "[Ljava/net/NetworkInterface;", nil, nil) }},
	)
}

// newAddress scopes an IPv6 address to its interface.
func (a adapter) newAddress(t *vm.Thread, owner vm.Handle, address netip.Addr) (heap.Ref, error) {
	object, err := newAddress(t, heap.Null, withScope(address, uint32(a.Index)))
	if err == nil && address.Is6() {
		vm.SetField(t, vm.Field[heap.Ref](t, object, "holder6"), "scope_ifname", owner.Get())
	}
	return object, err
}

func (a adapter) newBinding(t *vm.Thread, owner vm.Handle, prefix netip.Prefix) (heap.Ref, error) {
	object, err := t.Construct("java/net/InterfaceAddress", "()V")
	if err != nil {
		return heap.Null, err
	}
	vm.SetField(t, object, "maskLength", int16(prefix.Bits()))
	return bridge.Fill(t, t.Keep(object),
		bridge.Field{Name: "address", Make: func() (heap.Ref, error) { return a.newAddress(t, owner, prefix.Addr()) }},
		bridge.Field{Name: "broadcast", Make: func() (heap.Ref, error) {
			if !prefix.Addr().Is4() || a.Flags&net.FlagBroadcast == 0 {
				return heap.Null, nil
			}
			last := binary.BigEndian.Uint32(prefix.Addr().AsSlice()) | math.MaxUint32>>prefix.Bits()
			return newAddress(t, heap.Null, netip.AddrFrom4(bytesOf(int32(last))))
		}},
	)
}
