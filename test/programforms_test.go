package test

import (
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func printing(expression string) string {
	return "public static void main(String[] args) { System.out.println(" + expression + "); }"
}

func expectOutput(t *testing.T, directory, line, want string) {
	t.Helper()
	if got := launch(t, directory, line); got != (result{stdout: want + "\n"}) {
		t.Errorf("%s:\n%v\nwant %q", line, got, want)
	}
}

func TestSourceFiles(t *testing.T) {
	t.Parallel()
	directory := tree(t, map[string]string{
		"Any.java":      "package p; public class First {" + printing(`Limit() + args[0] + "é".length()`) + "static int Limit() { return q.Limits.MOST; } } class Second {}",
		"q/Limits.java": "package q; public class Limits { public static final int MOST = 1; }",
		"script":        "#!/bin/false\nclass S {" + printing("new Error().getStackTrace()[0]") + "}",
		"Bad.java":      "class Bad { int i = true; }",
	})
	cache := filepath.Join(directory, "cache")
	env := "XDG_CACHE_HOME=" + cache + " "
	tool(t, directory, "javac -d lib q/Limits.java")
	expectOutput(t, directory, env+"-cp lib Any.java a", "1a1")

	// Any compilation would bring the compiler's driver back. A new time alone is no reason for one.
	driver := filepath.Dir(glob(cache + "/ajvm/*/*/CompileProgram.class")[0])
	if err := os.Rename(driver, driver+".aside"); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(directory, "Any.java"), read(directory, "Any.java"))
	expectOutput(t, directory, env+"-cp lib Any.java b", "1b1")
	if err := os.Rename(driver+".aside", driver); err != nil {
		t.Errorf("an unchanged source was compiled again: %v", err)
	}

	write(t, filepath.Join(directory, "q/Limits.java"), strings.Replace(read(directory, "q/Limits.java"), "1", "2", 1))
	tool(t, directory, "javac -d lib q/Limits.java")
	expectOutput(t, directory, env+"-cp lib Any.java c", "2c1")

	expectOutput(t, directory, env+"--source "+strconv.Itoa(feature(t))+" script", "S.main(script:2)")
	if got := launch(t, directory, env+"Bad.java"); got.status != 1 || !matches(`(?s)^Bad.java:1: error: .*compilation failed\n$`, got.stderr) {
		t.Error(got)
	}
}

func TestADamagedOrUnusableSourceCacheCostsOnlyACompilation(t *testing.T) {
	t.Parallel()
	directory := tree(t, map[string]string{"A.java": "class A {" + printing(`"ran"`) + "}", "Latin.java": "\n// J\xfcrgen"})
	cache := filepath.Join(directory, "cache")
	line := "XDG_CACHE_HOME=" + cache + " A.java"
	expectOutput(t, directory, line, "ran")
	for _, damage := range []func(string) error{os.Remove, func(path string) error { return os.Truncate(path, 9) }} {
		for _, class := range glob(cache + "/ajvm/sources-*/*/*.class") {
			if err := damage(class); err != nil {
				t.Fatal(err)
			}
		}
		expectOutput(t, directory, line, "ran")
	}
	expectOutput(t, directory, "XDG_CACHE_HOME="+cache+":colon A.java", "ran")
	for line, want := range map[string]string{"XDG_CACHE_HOME= TMPDIR=none A.java": "nowhere to put the classes", "Latin.java": "line 2"} {
		if got := launch(t, directory, line); got.status != 1 || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: %v", line, got)
		}
	}
}

func TestSourceTrees(t *testing.T) {
	if feature(t) < 25 {
		t.Skip("the release's programs are single files")
	}
	t.Parallel()
	directory := tree(t, map[string]string{"Main.java": "void main() { IO.println(q.Word.TEXT); }"})
	for _, word := range []string{"one", "three"} {
		write(t, filepath.Join(directory, "q/Word.java"), "\ufeff"+`package q; public interface Word { String TEXT = "`+word+`"; }`)
		expectOutput(t, directory, "XDG_CACHE_HOME="+directory+" Main.java", word)
	}
}

func TestModulesAndJars(t *testing.T) {
	t.Parallel()
	directory := tree(t, map[string]string{
		"src/app/module-info.java": "module app { requires lib; }",
		"src/app/a/Main.java":      "package a; public class Main {" + printing(`Main.class.getModule().getName() + " " + l.Lib.name()`) + "}",
		"src/lib/module-info.java": "module lib { exports l; }",
		"src/lib/l/Lib.java":       `package l; public class Lib { public static String name() { return "old"; } }`,
		"new/l/Lib.java":           `package l; public class Lib { public static String name() { return "new"; } }`,
		"manifest":                 "Class-Path: lib.jar\n",
	})
	tool(t, directory, "javac --release 17 -d mods --module-source-path src -m app,lib")
	tool(t, directory, "javac --release 17 -d patch new/l/Lib.java")
	tool(t, directory, "jar -c -f lib.jar -C mods/lib . --release 17 -C patch .")
	tool(t, directory, "jar -c -f app.jar -m manifest -e a.Main -C mods/app .")
	for line, want := range map[string]string{
		"-p mods -m app/a.Main":                                "app old",
		"-p mods --patch-module lib=patch --module=app/a.Main": "app new",
		"--module-path app.jar:lib.jar -m app":                 "app new",
		"-jar app.jar":                                         "null new",
		"-Djdk.util.jar.enableMultiRelease=false -jar app.jar": "null old",
	} {
		expectOutput(t, directory, line, want)
	}
	write(t, filepath.Join(directory, "broken.jar"), "no jar")
	for _, c := range []struct {
		line   string
		status int
		stdout string
	}{
		{"-p mods -m absent", 1, "Module absent not found"},
		{"-d app -p mods", 0, "(?m)^requires lib$"},
		{"--list-modules -p mods", 0, "(?m)^lib file:"},
		{"--dry-run -p mods -m app/a.Main", 0, "^$"},
		{"--validate-modules -p mods:lib.jar -m app/a.Main", 0, `^\S+lib.jar lib\n +shadowed by \S+ lib\n$`},
		{"--validate-modules -p mods:broken.jar", 1, "Error reading broken.jar"},
	} {
		if got := launch(t, directory, c.line); got.status != c.status || !matches(c.stdout, got.stdout) {
			t.Errorf("%s: %v", c.line, got)
		}
	}
}

func TestPreviewClasses(t *testing.T) {
	t.Parallel()
	class := []byte(read(helpers(t), "Report.class"))
	class[4], class[5] = 0xff, 0xff // the minor version
	directory := tree(t, map[string]string{"Report.class": string(class)})
	expectOutput(t, directory, "--enable-preview Report a", "<a>")
	if got := launch(t, directory, "Report"); got.status != 1 || !strings.Contains(got.stderr, "--enable-preview") {
		t.Error(got)
	}
}

func TestSecurityManager(t *testing.T) {
	t.Parallel()
	got := run(t, ajvm(t, "-Djava.security.manager=allow", "-cp", helpers(t), "Guarded"))
	if refused := strings.Contains(got.stderr, "Security Manager is not supported"); refused != (feature(t) >= 25) ||
		!refused && got.stdout != "exitVM.3\njava.util.zip\nallowed\n" {
		t.Error(got)
	}
}

func TestQuitDumpsThreads(t *testing.T) {
	t.Parallel()
	command := ajvm(t, "-cp", helpers(t), "Deadlock")
	command.Stderr = os.Stderr
	input := must(command.StdinPipe())
	output := signalWhenReady(t, command, syscall.SIGQUIT)
	var dump string
	for !strings.HasSuffix(dump, "Found 1 deadlock.\n") {
		dump += must(output.ReadString('\n'))
	}
	for _, pattern := range []string{
		`\n"main" #\d+ prio=5 .* waiting for monitor entry\n   java.lang.Thread.State: BLOCKED \(on object monitor\)\n` +
			`\tat Deadlock.enter\(Deadlock.java:\d+\)\n\t- waiting to lock <0x\w+> \(a java.lang.Class for Deadlock\)\n`,
		`\tat Deadlock.lambda\$main\$0\(Deadlock.java:10\)\n\t- locked <0x\w+> \(a java.lang.Class for Deadlock\)\n`,
		`\tat jdk.internal.misc.Unsafe.park\(java.base@[-.\w]+/Native Method\)\n\t- parking to wait for  <`,
		`\n"other\\n\\"forged\\"":\n  waiting for ownable synchronizer .*ReentrantLock\$NonfairSync\),\n  which is held by "main"\n`,
	} {
		if !matches(pattern, dump) {
			t.Errorf("no match for %s in\n%s", pattern, dump)
		}
	}
	must(io.WriteString(input, "end\n"))
	if err := command.Wait(); command.ProcessState.ExitCode() != 7 {
		t.Errorf("the program did not go on after the dump: %v", err)
	}
}
