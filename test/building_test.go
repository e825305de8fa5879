package test

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"actorjvm/classloader/classfile/classtest"
)

var built sync.Map

// buildOnce runs the command that makes a path under scratch, the first time that it is asked for.
func buildOnce(t testing.TB, name string, command func(output string) *exec.Cmd) string {
	t.Helper()
	output := filepath.Join(scratch, name)
	build, _ := built.LoadOrStore(name, sync.OnceValues(command(output).CombinedOutput))
	if complaints, err := build.(func() ([]byte, error))(); err != nil {
		t.Fatalf("building %s: %v\n%s", name, err, complaints)
	}
	return output
}

func launcher(t testing.TB) string {
	t.Helper()
	return buildOnce(t, "ajvm", func(output string) *exec.Cmd {
		command := exec.Command("go", "build", "-o", output, "../cmd/ajvm")
		command.Env = append(os.Environ(), "CGO_ENABLED=0")
		if underRace() {
			command = exec.Command("go", "build", "-race", "-o", output, "../cmd/ajvm")
		} else if *arm64JDK != "" {
			command.Env = append(command.Env, "GOARCH=arm64")
		}
		return command
	})
}

// jdkTool prepares a run of one of the JDK's programs.
func jdkTool(t testing.TB, name string, args ...string) *exec.Cmd {
	if name != "java" {
		args = append([]string{"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"}, args...) // it then starts sooner
	}
	return exec.Command(filepath.Join(classtest.JavaHome(t), "bin", name), args...)
}

// tool runs one in a directory.
func tool(t *testing.T, directory, line string) {
	t.Helper()
	words := strings.Fields(line)
	command := jdkTool(t, words[0], words[1:]...)
	command.Dir = directory
	succeed(t, command)
}

func compileOnce(t testing.TB, name string, args ...string) string {
	t.Helper()
	return buildOnce(t, name, func(output string) *exec.Cmd {
		return jdkTool(t, "javac", append([]string{"-nowarn", "-proc:none", "-encoding", "UTF-8", "-d", output}, args...)...)
	})
}

// classesOf compiles the sources in a directory.
func classesOf(t testing.TB, directory string, options ...string) string {
	t.Helper()
	name := fmt.Sprintf("classes-%x", sha256.Sum256(fmt.Append(nil, directory, options)))
	return compileOnce(t, name, append(options, glob(directory+"/*.java")...)...)
}

// libraryPath is the option that finds the library which a C compiler builds from a source file.
func libraryPath(t *testing.T, compiler, source string) string {
	library := buildOnce(t, compiler+"/lib"+strings.TrimSuffix(filepath.Base(source), ".c")+".so", func(output string) *exec.Cmd {
		include := filepath.Join(classtest.JavaHome(t), "include")
		_ = os.Mkdir(filepath.Dir(output), 0o777) // the compiler complains if it is missing
		return exec.Command(compiler, "-shared", "-fPIC", "-pthread", "-O2", "-I", include, "-I", filepath.Join(include, "linux"), "-o", output, source)
	})
	return "-Djava.library.path=" + filepath.Dir(library)
}

func archiveOf(t *testing.T, method uint16, files map[string][]byte) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, contents := range files {
		must(must(archive.CreateHeader(&zip.FileHeader{Name: name, Method: method})).Write(contents))
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func checkClasses(t *testing.T) string { return classesOf(t, "testdata/check") }
