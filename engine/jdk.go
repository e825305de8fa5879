package engine

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"actorjvm/classloader/classfile"
	"actorjvm/engine/release"
)

// JDK is an installed JDK, of which the VM uses only the class library.
type JDK struct {
	Home    string
	Version string // such as "17.0.15"
	Feature int    // such as 17

	release release.Release
}

// FindJDK checks the JDK in a directory, or with "" the one that Options.JavaHome means by default.
func FindJDK(home string) (JDK, error) {
	if home = cmp.Or(home, os.Getenv("JAVA_HOME")); home == "" {
		java := javaOnPath()
		if java == "" {
			return JDK{}, errors.New("no JDK found: set JAVA_HOME, or put a JDK's java on PATH")
		}
		home = filepath.Dir(filepath.Dir(java))
	}
	jdk, err := readJDK(home)
	var supported bool
	switch jdk.release, supported = release.Of(jdk.Feature); {
	case err != nil:
		return JDK{}, fmt.Errorf("%s is not a usable JDK: %w", home, err)
	case !supported:
		return JDK{}, fmt.Errorf("%s is JDK %s, and ajvm needs JDK %s: set JAVA_HOME to one", home, jdk.Version, release.Supported)
	}
	return jdk, nil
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

func readJDK(home string) (jdk JDK, err error) {
	if jdk.Home, err = filepath.Abs(home); err != nil {
		return jdk, err
	}
	if jdk.Home, err = filepath.EvalSymlinks(jdk.Home); err != nil {
		return jdk, err
	}
	release, err := os.ReadFile(filepath.Join(jdk.Home, "release"))
	if err != nil {
		return jdk, err
	}
	for line := range strings.Lines(string(release)) {
		if version, found := strings.CutPrefix(line, "JAVA_VERSION="); found {
			jdk.Version = strings.Trim(version, "\"\r\n")
		}
	}
	// Up to JDK 8 a version reads "1.8.0".
	if _, err := fmt.Sscanf(strings.TrimPrefix(jdk.Version, "1."), "%d", &jdk.Feature); err != nil {
		return jdk, errors.New("its release file gives no JAVA_VERSION")
	}
	return jdk, nil
}

func (j JDK) imagePath() string { return filepath.Join(j.Home, "lib", "modules") }

// classVersion is the newest class file version of the release.
func (j JDK) classVersion() uint16 { return uint16(classfile.Java17 + j.Feature - 17) }
