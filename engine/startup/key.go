package startup

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// Key is everything that shapes a snapshot.
type Key string

// Properties are a run's system properties, as "name=value", sorted by how they reach the library.
type Properties struct {
	// Keyed ones are given to the VM that makes the snapshot.
	Keyed []string
	// Bound ones are in the snapshot as strings that get their contents after restoring.
	Bound map[string]string
	// Added ones are put in after restoring, since booting does not read them.
	Added []string
}

func boundProperties() []string {
	return []string{"user.dir", "java.class.path", "java.library.path", "sun.java.command", "java.io.tmpdir"}
}

// Sort takes the VM's own properties and then the user's. It reports false if booting
// might act on one of the user's in a way that no snapshot is made for.
func Sort(own, users []string, platform map[string]string) (p Properties, possible bool) {
	p.Bound = map[string]string{"user.dir": platform["user_dir"], "java.io.tmpdir": platform["java_io_tmpdir"]}
	for i, property := range slices.Concat(own, users) {
		switch name, value, _ := strings.Cut(property, "="); {
		case slices.Contains(boundProperties(), name):
			p.Bound[name] = value
		case i < len(own) || isKeyed(name):
			p.Keyed = append(p.Keyed, property)
		case mayBeReadInBooting(name):
			return p, false
		default:
			p.Added = append(p.Added, property)
		}
	}
	// A run that sets a relative user.dir may fail while it boots, and one whose java.io.tmpdir is missing may be warned.
	temporary := p.Bound["java.io.tmpdir"]
	return p, strings.HasPrefix(p.Bound["user.dir"], "/") && (temporary == platform["java_io_tmpdir"] || isDirectory(temporary))
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// isKeyed is true of the properties that booting reads, that are often set, and that take few values.
func isKeyed(name string) bool {
	switch name {
	case "file.encoding", "stdout.encoding", "stderr.encoding", "sun.stdout.encoding", "sun.stderr.encoding",
		"user.language", "user.country", "user.variant":
		return true
	}
	return false
}

func mayBeReadInBooting(name string) bool {
	return hasPrefixAmong(name, "java.", "jdk.", "sun.", "user.", "os.", "file.", "line.", "path.", "native.", "stdin.", "org.openjdk.java.") &&
		!hasPrefixAmong(name, "java.awt.", "java.util.logging.", "java.util.concurrent.", "java.net.prefer", "java.security.egd", "user.timezone")
}

func hasPrefixAmong(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// Key names the snapshot for the running executable, a JDK's image, a number of cores and the library's facts about the host.
func (p *Properties) Key(image string, cores int, platform map[string]string) (Key, error) {
	key := fmt.Appendf(nil, "%d cores\n%q\n", cores, p.Keyed)
	for _, path := range []string{"/proc/self/exe", image} {
		s, err := identify(path)
		if err != nil {
			return "", fmt.Errorf("cannot identify %s: %w", path, err)
		}
		key = fmt.Appendf(key, "%d %d %d %d\n", s.Ino, s.Size, s.Mtim.Nano(), s.Ctim.Nano())
	}
	for _, name := range slices.Sorted(maps.Keys(platform)) {
		if name != "user_dir" {
			key = fmt.Appendf(key, "%s=%q\n", name, platform[name])
		}
	}
	return Key(key), nil
}

// identify opens the file, since under qemu-user a stat of /proc/self/exe describes qemu.
func identify(path string) (s unix.Stat_t, _ error) {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return s, err
	}
	err = errors.Join(unix.Fstat(fd, &s), unix.Close(fd))
	return s, err
}
