package test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"actorjvm/engine"
)

var dist = flag.String("dist", "", "install and use the packages that make dist has built in this directory")

// installFromDeb gives the prefix that holds bin and share, as installFromTarball does.
func installFromDeb(t *testing.T) string {
	deb, root := filepath.Join(*dist, "ajvm_"+engine.Version+"_"+runtime.GOARCH+".deb"), t.TempDir()
	if needs := succeed(t, exec.Command("dpkg-deb", "--field", deb, "Depends")); !strings.Contains(needs, "jdk-headless") {
		t.Errorf("it depends on %s", needs)
	}
	succeed(t, exec.Command("apt-get", "--simulate", "install", deb))
	succeed(t, exec.Command("dpkg-deb", "--extract", deb, root))
	return filepath.Join(root, "usr")
}

func installFromTarball(t *testing.T) string {
	prefix := t.TempDir()
	tarball := filepath.Join(*dist, "ajvm-"+engine.Version+"-linux-"+runtime.GOARCH+".tar.gz")
	succeed(t, exec.Command("tar", "-xzf", tarball, "-C", prefix, "--strip-components=1"))
	return prefix
}

// installFromClone leaves cgo to Go's default, as a user does, and deletes the clone.
func installFromClone(t *testing.T) string {
	clone, prefix := t.TempDir(), t.TempDir()
	succeed(t, exec.Command("git", "clone", "-q", "file://"+must(filepath.Abs("..")), clone))
	install := exec.Command("go", "install", "-buildvcs=auto", "./cmd/ajvm") // the default, which GOFLAGS may have changed
	install.Dir, install.Env = clone, append(os.Environ(), "CGO_ENABLED=", "GOBIN="+filepath.Join(prefix, "bin"))
	succeed(t, install)
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	return prefix
}

// newcomer prepares commands for a user who has an empty home, no JAVA_HOME, and a prefix on PATH.
func newcomer(t *testing.T, prefix string) func(line string) *exec.Cmd {
	home := t.TempDir()
	if err := os.CopyFS(home, os.DirFS("../examples")); err != nil {
		t.Fatal(err)
	}
	return func(line string) *exec.Cmd {
		command := exec.Command("timeout", "300", "sh", "-c", line)
		command.Dir, command.Env = home, []string{"HOME=" + home, "TERM=xterm", "PREFIX=" + prefix, "PATH=" + prefix + "/bin:" + os.Getenv("PATH")}
		return command
	}
}

func TestInstalled(t *testing.T) {
	if *dist == "" {
		t.Skip("make test-dist runs it")
	}
	commit := succeed(t, exec.Command("git", "rev-parse", "HEAD"))[:12]
	for name, install := range map[string]func(*testing.T) string{"deb": installFromDeb, "tarball": installFromTarball, "clone": installFromClone} {
		t.Run(name, func(t *testing.T) {
			shell := newcomer(t, install(t))
			steps := [][2]string{
				{"ajvm --version", `^openjdk \d+.*\nClass library at /.*\najvm .*build ` + engine.Version + `\+` + commit},
				{"ajvm -Xmx32m -Xlog:gc,safepoint:file=gc.log Bank.java", "The books balance"},
				{"ajvm pauses gc.log --html pauses.html && grep -c uPlot pauses.html", "p99"},
				{"ajvm litmus MessagePassing.litmus", "1:data=0; 1:ready=1"},
				{"ajvm check --races=off --time=2m LazySettings.java; test $? = 1", "AssertionError: timeout is 0"},
				{"for c in '' check litmus pauses completion; do ajvm $c --help; done | grep -c ^Examples:", "^5\n$"},
			}
			if name != "clone" {
				steps = append(steps, [2]string{"cd $PREFIX/share/doc/ajvm && ls README.md docs/install.md examples/Bank.java && cat NOTICES",
					"(?s)== Go .*== uPlot .*== github.com/asynkron/protoactor-go.*Apache License"})
			}
			for _, step := range steps {
				if got := succeed(t, shell(step[0])); !matches(step[1], got) {
					t.Errorf("%s prints:\n%s", step[0], got)
				}
			}
		})
	}
}

// It types into each shell on a terminal, and has it print the line that Tab has made.
func TestShellsComplete(t *testing.T) {
	if *dist == "" {
		t.Skip("make test-dist runs it")
	}
	user := newcomer(t, installFromTarball(t))
	// Without these, fish starts to read every man page in the background.
	succeed(t, user("mkdir -p .local/share/fish/generated_completions .cache/fish/generated_completions"))
	lines := [][2]string{
		{"lit\tx", "litmus x"}, {"-XX:+UseSeri\tx", "-XX:+UseSerialGC x"}, {"-XX:MaxGCP\t5", "-XX:MaxGCPauseMillis=5"},
		{"--memory=j\tx", "--memory=jmm x"}, {"-Xmx\t2\tx", "-Xmx256m x"}, {"check --rac\tof\tx", "check --races off x"},
		{"-ea Ban\tx", "-ea Bank.java x"}, {"litmus Mess\tx", "litmus MessagePassing.litmus x"},
		{"-XX:CPUProfile=Ban\tx", "-XX:CPUProfile=Bank.java x"}, {"Main -Xba\t", "Main -Xba"},
	}
	for _, c := range []struct{ shell, setup string }{
		{"bash --norc", "source $PREFIX/share/bash-completion/completions/ajvm"},
		{"zsh -f", "bindkey -e; fpath+=($PREFIX/share/zsh/site-functions); autoload compinit; compinit -u"},
		{"zsh -f", "bindkey -e; autoload compinit; compinit -uD; source <(ajvm completion zsh)"},
		{"fish", "set -p fish_complete_path $PREFIX/share/fish/vendor_completions.d"},
	} {
		typed := c.setup + "\n"
		for _, line := range lines {
			typed += "ajvm " + line[0] + " >> made\x01echo \n"
		}
		command := user("rm -f made; script -qc '" + c.shell + "' /dev/null > screen; cat made")
		command.Stdin = strings.NewReader(typed + "exit\n")
		made := strings.Split(succeed(t, command), "\n")
		for _, line := range lines {
			if !slices.Contains(made, "ajvm "+line[1]) {
				t.Errorf("%s: %q has not become %q, among %q", c.shell, line[0], line[1], made)
			}
		}
	}
}
