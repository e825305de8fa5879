package engine

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"actorjvm/classloader/classfile/classtest"
)

func TestNewRefuses(t *testing.T) {
	jdkWith := func(release, modules string) string {
		home := t.TempDir()
		if err := os.Mkdir(filepath.Join(home, "lib"), 0o755); err != nil {
			t.Fatal(err)
		}
		for name, contents := range map[string]string{"release": release, "lib/modules": modules} {
			if err := os.WriteFile(filepath.Join(home, name), []byte(contents), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		return home
	}
	home := classtest.JavaHome(t)
	t.Setenv("JAVA_HOME", "")
	t.Setenv("PATH", t.TempDir())
	for want, options := range map[string]Options{
		"no JDK found":               {},
		"a file named release":       {JavaHome: t.TempDir()},
		"no such directory":          {JavaHome: filepath.Join(home, "absent")},
		"a JDK for Darwin on x86_64": {JavaHome: jdkWith("JAVA_VERSION=\"17\"\nOS_NAME=\"Darwin\"\nOS_ARCH=\"x86_64\"\n", "")},
		"a JDK for Linux on s390x":   {JavaHome: jdkWith("JAVA_VERSION=\"17\"\nOS_ARCH=\"s390x\"\n", "")},
		"gives no JAVA_VERSION":      {JavaHome: jdkWith("OS_NAME=\"Linux\"\n", "")},
		"is JDK 1.8.0_402":           {JavaHome: jdkWith("JAVA_VERSION=\"1.8.0_402\"\n", "")},
		"is not a usable JDK":        {JavaHome: jdkWith("JAVA_VERSION=\"17.0.1\"\n", "not an image")},
		"heap size must be at least": {JavaHome: home, MaxHeap: 1024},
		"larger than the maximum":    {JavaHome: home, MaxHeap: 8 << 20, InitialHeap: 16 << 20},
		"negative":                   {JavaHome: home, Cores: -1},
		"not an assertion option":    {JavaHome: home, Assertions: []string{"-ex"}},
	} {
		if _, err := New(options); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want one line with %q", err, want)
		}
	}
}

func TestCgroupLimit(t *testing.T) {
	const memory = 1000
	for want, files := range map[int]map[string]string{
		memory: {},
		300: {
			"/proc/self/cgroup":             "0::/a/b\n",
			"/sys/fs/cgroup/a/b/memory.max": "max\n",
			"/sys/fs/cgroup/a/memory.max":   "300\n",
		},
		200: {
			"/proc/self/cgroup":                           "5:cpu:/x\n4:memory:/x\n",
			"/sys/fs/cgroup/x/memory.max":                 "1\n",
			"/sys/fs/cgroup/memory/memory.limit_in_bytes": "200\n",
		},
	} {
		got := cgroupLimit(func(path string) ([]byte, error) {
			if text, found := files[path]; found {
				return []byte(text), nil
			}
			return nil, fs.ErrNotExist
		}, memory)
		if got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}

func TestHeapAsAShareOfTheMemory(t *testing.T) {
	one, err1 := Options{MaxHeapPercent: 1}.withDefaults()
	two, err2 := Options{MaxHeapPercent: 2, InitialHeapPercent: 1}.withDefaults()
	if err1 != nil || err2 != nil || two.MaxHeap/2 != one.MaxHeap || two.InitialHeap != one.MaxHeap {
		t.Errorf("1%% is %d, %v; 2%% is %d from %d, %v", one.MaxHeap, err1, two.MaxHeap, two.InitialHeap, err2)
	}
}
