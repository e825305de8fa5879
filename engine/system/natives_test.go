package system

import (
	"slices"
	"strings"
	"testing"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/classloader/classfile/classtest"
	"actorjvm/engine/regcode"
	"actorjvm/engine/vm"
)

// unwritten is the natives that throw UnsatisfiedLinkError, in classes that have others.
func unwritten() map[string]string {
	return map[string]string{
		"java/net/Inet4AddressImpl":   "isReachable0",
		"java/net/Inet6AddressImpl":   "isReachable0",
		"sun/nio/ch/IOUtil":           "randomBytes",
		"sun/nio/ch/InheritedChannel": "dup2 addressFamily inetPeerAddress0 unixPeerAddress0 peerPort0 isConnected",
		"sun/nio/ch/Net":              "discardOOB blockOrUnblock4 blockOrUnblock6",
	}
}

func TestNativesFitTheLibrary(t *testing.T) {
	library, s, classes := classtest.OpenLibrary(t), New(Config{}), 0
	for _, name := range library.Names("java.base", "jdk.net") {
		natives := s.Natives(name)
		if natives == nil {
			continue
		}
		classes++
		file := classtest.Parse(t, library.Class(name))
		for i := range file.Methods {
			var body regcode.Body
			body.Init(&classloader.Method{Member: &file.Methods[i]})
			m := body.Method
			if !m.Flags.Has(classfile.Native) || slices.ContainsFunc(natives, func(n vm.Native) bool { return n.Fits(&body) }) {
				continue
			}
			if !slices.Contains(strings.Fields(unwritten()[name]), m.Name) {
				t.Errorf("%s.%s%s is missing, or has the wrong shape", name, m.Name, m.Descriptor)
			}
		}
	}
	if classes < 40 {
		t.Errorf("only %d classes have natives", classes)
	}
}
