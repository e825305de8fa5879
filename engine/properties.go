package engine

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// ownProperties lists the system properties that the VM defines.
func (v *VM) ownProperties(p Program) []string {
	o := &v.options
	list := []string{
		"java.home=" + v.jdk.Home,
		"java.class.path=" + o.ClassPath,
		"java.library.path=" + libraryPath(),
		"sun.boot.library.path=" + filepath.Join(v.jdk.Home, "lib"),
		"java.vm.name=ajvm",
		"java.vm.vendor=ajvm",
		"java.vm.version=" + Version,
		"java.vm.info=" + o.Mode.String() + " mode",
		"java.vm.specification.name=Java Virtual Machine Specification",
		"java.vm.specification.vendor=Oracle Corporation",
		"java.vm.specification.version=" + strconv.Itoa(v.jdk.Feature),
		"jdk.debug=release",
		"sun.java.launcher=SUN_STANDARD",
		"sun.java.command=" + strings.Join(append([]string{p.Target()}, p.Args...), " "),
	}
	if o.Mode != Interpreted {
		list = append(list, "sun.management.compiler=ajvm optimising compiler")
	}
	if len(o.BootClassPath) > 0 {
		list = append(list, "jdk.boot.class.path.append="+strings.Join(o.BootClassPath, ":"))
	}
	return list
}

// libraryPath is where System.loadLibrary looks. Debian and its kin keep JNI libraries in directories of their own.
func libraryPath() string {
	path := []string{"/usr/java/packages/lib", "/usr/lib64", "/lib64", "/lib", "/usr/lib"}
	triplet := map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[runtime.GOARCH] + "-linux-gnu"
	if _, err := os.Stat("/usr/lib/" + triplet); err == nil {
		path = append(path, "/usr/lib/"+triplet+"/jni", "/lib/"+triplet, "/usr/lib/"+triplet, "/usr/lib/jni")
	}
	if extra := os.Getenv("LD_LIBRARY_PATH"); extra != "" {
		path = slices.Insert(path, 0, extra)
	}
	return strings.Join(path, ":")
}

// usersProperties lists those that override them.
func (v *VM) usersProperties(p Program) []string {
	list := slices.Clone(v.options.Properties)
	if module, _, _ := strings.Cut(p.Module, "/"); module != "" {
		list = append(list, "jdk.module.main="+module)
	}
	if p.Jar != "" {
		list = append(list, "java.class.path="+p.Jar)
	}
	return list
}
