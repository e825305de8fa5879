package engine

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"actorjvm/classloader/classfile"
	"actorjvm/engine/release"
)

// JDK is an installed JDK, of which the VM uses only the class library.
type JDK struct {
	Home    string
	Version string // such as "17.0.15"
	Feature int    // such as 17
	// FullVersion has the build too, such as "17.0.15+6", if the JDK says what that is.
	FullVersion string

	release release.Release
	modules string // separated by spaces, or empty if the JDK does not say
}

// distributionJDKs is where Linux distributions install theirs.
const distributionJDKs = "/usr/lib/jvm/*"

// FindJDK checks the JDK in a directory, or with "" the one that Options.JavaHome means by default.
func FindJDK(home string) (JDK, error) {
	if home != "" {
		return checkJDK(home)
	}
	if home = os.Getenv("JAVA_HOME"); home != "" {
		jdk, err := checkJDK(home)
		if err != nil {
			err = fmt.Errorf("JAVA_HOME: %w", err)
		}
		return jdk, err
	}
	java := javaOnPath()
	jdk, err := JDK{}, errors.New("JAVA_HOME is not set, and there is no java on PATH")
	if java != "" {
		if jdk, err = checkJDK(filepath.Dir(filepath.Dir(java))); err == nil {
			return jdk, nil
		}
	}
	switch other, found := distributionJDK(); {
	case found && java != "":
		return other, nil // the system's default java is another release, or a version manager's script
	case found:
		return jdk, fmt.Errorf("no JDK found: %w; set JAVA_HOME, for example to %s", err, other.Home)
	}
	return jdk, fmt.Errorf("no JDK found: %w; install a JDK %s, such as openjdk-17-jdk-headless, or set JAVA_HOME to one", err, release.Supported)
}

// distributionJDK is the newest usable one.
func distributionJDK() (newest JDK, found bool) {
	homes, _ := filepath.Glob(distributionJDKs) // the pattern is well formed
	for _, home := range homes {
		if jdk, err := checkJDK(home); err == nil && jdk.Feature > newest.Feature {
			newest, found = jdk, true
		}
	}
	return newest, found
}

// javaOnPath passes over this program, which may stand in as java.
func javaOnPath() string {
	self, _ := os.Executable()
	for _, directory := range filepath.SplitList(os.Getenv("PATH")) {
		if java, err := filepath.EvalSymlinks(filepath.Join(directory, "java")); err == nil && java != self && filepath.IsAbs(java) {
			return java
		}
	}
	return ""
}

func checkJDK(home string) (JDK, error) {
	jdk, facts, err := readJDK(home)
	if err != nil {
		return JDK{}, fmt.Errorf("%s is not a usable JDK: %w", home, err)
	}
	var supported bool
	if jdk.release, supported = release.Of(jdk.Feature); !supported {
		return JDK{}, fmt.Errorf("%s is JDK %s, and ajvm needs JDK %s", home, jdk.Version, release.Supported)
	}
	// The library has the system's constants compiled in, and they differ even between processors.
	system, processor := cmp.Or(facts["OS_NAME"], "Linux"), cmp.Or(facts["OS_ARCH"], runtime.GOARCH)
	if system != "Linux" || strings.NewReplacer("x86_64", "amd64", "aarch64", "arm64").Replace(processor) != runtime.GOARCH {
		return JDK{}, fmt.Errorf("%s is a JDK for %s on %s, and this ajvm needs one for Linux on %s", home, system, processor, runtime.GOARCH)
	}
	if _, err := os.Stat(jdk.imagePath()); err != nil {
		return JDK{}, fmt.Errorf("%s is not a usable JDK: %w", home, err)
	}
	return jdk, nil
}

// readJDK gives the facts of the release file too.
func readJDK(home string) (jdk JDK, facts map[string]string, err error) {
	if jdk.Home, err = filepath.Abs(home); err != nil {
		return jdk, nil, err
	}
	if jdk.Home, err = filepath.EvalSymlinks(jdk.Home); errors.Is(err, fs.ErrNotExist) {
		return jdk, nil, errors.New("there is no such directory")
	} else if err != nil {
		return jdk, nil, err
	}
	text, err := os.ReadFile(filepath.Join(jdk.Home, "release"))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return jdk, nil, errors.New("a JDK's top directory holds bin, lib and a file named release")
	} else if err != nil {
		return jdk, nil, err
	}
	facts = map[string]string{}
	for line := range strings.Lines(string(text)) {
		name, value, _ := strings.Cut(line, "=")
		facts[name] = strings.Trim(value, "\"\r\n")
	}
	jdk.Version, jdk.modules = facts["JAVA_VERSION"], facts["MODULES"]
	jdk.FullVersion = cmp.Or(facts["JAVA_RUNTIME_VERSION"], jdk.Version)
	// Up to JDK 8 a version reads "1.8.0".
	if _, err := fmt.Sscanf(strings.TrimPrefix(jdk.Version, "1."), "%d", &jdk.Feature); err != nil {
		return jdk, nil, errors.New("its release file gives no JAVA_VERSION")
	}
	return jdk, facts, nil
}

// Lacks reports whether a module has been left out, as the compiler is of a JRE.
func (j JDK) Lacks(module string) bool {
	return j.modules != "" && !slices.Contains(strings.Fields(j.modules), module)
}

func (j JDK) imagePath() string { return filepath.Join(j.Home, "lib", "modules") }

// classVersion is the newest class file version of the release.
func (j JDK) classVersion() uint16 { return uint16(classfile.Java17 + j.Feature - 17) }
