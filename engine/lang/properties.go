package lang

import (
	"cmp"
	"os"
	"os/user"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func (l *Library) vmProperties(t *vm.Thread) (heap.Ref, error) {
	var pairs []string
	for _, property := range l.config.Properties {
		name, value, _ := strings.Cut(property, "=")
		pairs = append(pairs, name, value)
	}
	return build.Strings(pairs)(t)
}

// platformProperties fills an array whose order differs in each release. The class's constants give it:
// _os_name_NDX is the place of "os_name".
func platformProperties(t *vm.Thread) (heap.Ref, error) {
	known, err := Platform()
	if err != nil {
		return heap.Null, vm.Throw("Error", "Properties init: Could not determine current working directory: %v", err)
	}
	raw := t.VM.Area.Boot.Loaded("jdk/internal/util/SystemProps$Raw")
	values := make([]string, vm.Get[int32](t, raw.Mirror, raw.FieldNamed("FIXED_LENGTH").Offset))
	for _, f := range raw.Fields {
		if name, isIndex := strings.CutSuffix(f.Name, "_NDX"); isIndex {
			values[vm.Get[int32](t, raw.Mirror, f.Offset)] = known[name[1:]]
		}
	}
	return build.Array("java/lang/String", values, func(value string) build.Maker {
		if value == "" {
			return build.Null
		}
		return build.String(value) // not interned, or a snapshot would keep the working directory
	})(t)
}

// Platform gives the library's facts about the host and the user, such as "os_name" and "user_dir".
func Platform() (map[string]string, error) {
	// Unlike os.Getwd, this does not trust $PWD, which may go through symbolic links.
	dir, err := unix.Getwd()
	if err != nil {
		return nil, err
	}
	var system unix.Utsname
	if err := unix.Uname(&system); err != nil {
		return nil, err
	}
	account, err := user.LookupId(strconv.Itoa(os.Getuid()))
	if err != nil {
		account = &user.User{Username: "?", HomeDir: cmp.Or(os.Getenv("HOME"), "?")}
	}
	arch, endian, unicode := runtime.GOARCH, "little", "UnicodeLittle"
	if arch == "arm64" {
		arch = "aarch64"
	}
	if bigEndian() {
		endian, unicode = "big", "UnicodeBig"
	}
	display, format := localeFor("LC_MESSAGES"), localeFor("LC_CTYPE")
	encoding := format.encoding
	names := encoding
	if names == ascii {
		names = "UTF-8" // or no other file could be named at all
	}
	return map[string]string{
		"display_language": display.language, "display_country": display.country,
		"format_language": format.language, "format_country": format.country,
		"file_encoding": encoding, "native_encoding": encoding, "sun_jnu_encoding": names,
		"file_separator": "/", "path_separator": ":", "line_separator": "\n", "java_io_tmpdir": "/tmp",
		"os_name": "Linux", "os_arch": arch, "os_version": unix.ByteSliceToString(system.Release[:]),
		"sun_arch_data_model": "64", "sun_cpu_endian": endian, "sun_io_unicode_encoding": unicode,
		"user_dir": dir, "user_home": account.HomeDir, "user_name": account.Username,
	}, nil
}
