package lang

import (
	"cmp"
	"os"
	"strings"

	"github.com/ebitengine/purego"
)

// ascii is the encoding of the C locale.
const ascii = "ANSI_X3.4-1968"

type locale struct{ language, country, encoding string }

// localeFor is C, as for any C program, unless the locale that the environment names is installed.
func localeFor(category string) locale {
	name := cmp.Or(os.Getenv("LC_ALL"), os.Getenv(category), os.Getenv("LANG"), "C")
	if name == "C.UTF-8" {
		return parseLocale(name, "UTF-8") // containers' usual one, without the cost of loading it
	} else if encoding, installed := encodingOf(name); installed {
		return parseLocale(name, encoding)
	}
	return parseLocale("C", ascii)
}

func encodingOf(name string) (encoding string, installed bool) {
	const characterTypes, codeset = 1, 14 // LC_CTYPE_MASK and CODESET
	var (
		open  func(categories int32, name string, base uintptr) uintptr
		query func(item int32, locale uintptr) string
		free  func(locale uintptr)
	)
	purego.RegisterLibFunc(&open, purego.RTLD_DEFAULT, "newlocale")
	purego.RegisterLibFunc(&query, purego.RTLD_DEFAULT, "nl_langinfo_l")
	purego.RegisterLibFunc(&free, purego.RTLD_DEFAULT, "freelocale")
	handle := open(characterTypes, name, 0)
	if handle == 0 {
		return "", false
	}
	defer free(handle)
	return query(codeset, handle), true
}

// parseLocale reads POSIX's language_COUNTRY.encoding@modifier.
func parseLocale(name, encoding string) locale {
	if name == "C" || name == "POSIX" {
		return locale{"en", "US", encoding}
	}
	name, _, _ = strings.Cut(name, "@")
	if name, _, _ = strings.Cut(name, "."); name == "C" {
		return locale{"en", "", encoding} // as in C.UTF-8, which java gives no country
	}
	language, country, _ := strings.Cut(name, "_")
	return locale{language, country, encoding}
}
