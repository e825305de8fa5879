package test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"actorjvm/classloader/classfile/classtest"
)

// pages lists the manual's, from the project's root.
func pages() []string { return append(must(fs.Glob(os.DirFS(".."), "docs/*.md")), "README.md") }

// learner is someone who types a page's commands into a shell, beside the examples and some files of their own.
type learner struct {
	t         *testing.T
	directory string
	printed   string // by the last block of commands
}

// ownFiles makes what the manual takes its reader to have.
func ownFiles(t *testing.T) string {
	const script = `set -e; cp -r testdata/manual "$0"; cp -r ../examples testdata/litmus/api testdata/check/LostUpdateFixed.java "$0"; cd "$0"
		PATH="$JAVA_HOME/bin:$PATH"; javac -d classes *.java api/*/*.java; cp classes/Main.class classes/Hello.class .
		jar -c -f app.jar -e Main Main.class; jar -c -f jcstress.jar -C classes my -C classes org; jar -c -f jcstress-core-0.16.jar -C classes org
		java -Xlog:gc:file=hotspot.log Main; mkdir bin; ln -s "$1" bin/ajvm`
	binary := launcher(t)
	return buildOnce(t, "manual", func(output string) *exec.Cmd {
		command := exec.Command("sh", "-c", script, output, binary)
		command.Env = append(os.Environ(), "JAVA_HOME="+classtest.JavaHome(t))
		return command
	})
}

func arrive(t *testing.T) *learner {
	l := &learner{t: t, directory: t.TempDir()}
	must(0, os.CopyFS(l.directory, os.DirFS(ownFiles(t))))
	return l
}

func (l *learner) follow(block string) {
	l.printed = ""
	for line := range strings.Lines(block) {
		switch fields := strings.Fields(line); {
		case len(fields) == 0:
		case fields[0] == "make":
			l.findTargets(fields[1:])
		case matches(`^(\w+=\S+ )*(go|mvn|perf|jq) | --junit `, line): // they need the checkout, the network or more tools
		default:
			l.run(line)
		}
	}
}

func (l *learner) findTargets(arguments []string) {
	for _, target := range arguments {
		if target == "#" {
			return
		}
		if !strings.Contains(target, "=") && exec.Command("make", "-n", "-C", "..", target).Run() != nil {
			l.t.Errorf("make has no target %s", target)
		}
	}
}

func (l *learner) run(line string) {
	command := ajvm(l.t)
	command.Path, command.Args, command.Dir = must(exec.LookPath("bash")), []string{"bash", "-o", "pipefail", "-c", line}, l.directory
	path := []string{filepath.Join(l.directory, "bin"), filepath.Join(classtest.JavaHome(l.t), "bin"), os.Getenv("PATH")}
	command.Env = append(command.Env, "PATH="+strings.Join(path, ":"), "HOME="+l.directory)
	got := run(l.t, command)
	if finding := got.status == 1 && !strings.Contains(got.stderr, "Error") && matches(` check |--fail-above`, line); got.status != 0 && !finding {
		l.t.Errorf("%s%v", line, got)
	}
	l.printed += got.stdout + got.stderr
}

// expect looks for the lines of an excerpt, in their order. Numbers and the widths of columns may differ.
func (l *learner) expect(excerpt string) {
	loosen := strings.NewReplacer(" ", "", "\n", "")
	numbers := regexp.MustCompile(`\d+`)
	rest := numbers.ReplaceAllString(loosen.Replace(l.printed), "0")
	for line := range strings.Lines(excerpt) {
		var found bool
		if _, rest, found = strings.Cut(rest, numbers.ReplaceAllString(loosen.Replace(line), "0")); !found {
			l.t.Errorf("the output lacks %q:\n%s", line, l.printed)
			return
		}
	}
}

// In the manual, a block marked sh holds commands, and one marked text is part of what they print.
func TestTheManualsCommandsWork(t *testing.T) {
	t.Parallel()
	blocks := regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	for _, page := range pages() {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			l := arrive(t)
			for _, block := range blocks.FindAllStringSubmatch(read("..", page), -1) {
				switch kind, body := block[1], block[2]; {
				case kind == "sh", kind == "" && matches(`^ajvm [^\[]`, body):
					l.follow(body)
				case kind == "text":
					l.expect(body)
				}
			}
		})
	}
}

func TestTheManualNamesOnlyWhatExists(t *testing.T) {
	t.Parallel()
	link := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	source := regexp.MustCompile("`((?:heap|classloader|actors|jmm|safepoint|threads|engine|cmd|test|examples)/[\\w/.-]+)`")
	target := regexp.MustCompile("`make ([a-z][^`]*)`")
	for _, page := range pages() {
		text := read("..", page)
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			file := filepath.Join("..", page)
			if match[1] != "" {
				file = filepath.Join(filepath.Dir(file), match[1])
			}
			if _, err := os.Stat(file); err != nil || match[2] != "" && !hasHeading(read(file), match[2]) {
				t.Errorf("%s: the link %s leads nowhere", page, match[0])
			}
		}
		for _, match := range source.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join("..", match[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
		for _, match := range target.FindAllStringSubmatch(text, -1) {
			(&learner{t: t}).findTargets(strings.Fields(match[1])[:1])
		}
	}
}

func hasHeading(page, anchor string) bool {
	return matches(`(?mi)^#+ \W*`+strings.ReplaceAll(anchor, "-", `\W*`)+`\W*$`, page)
}
