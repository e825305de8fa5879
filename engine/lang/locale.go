package lang

import (
	"cmp"
	"os"
	"strings"
)

// ascii is the encoding of the C locale.
const ascii = "ANSI_X3.4-1968"

type locale struct{ language, country, encoding string }

func localeFor(category string) locale {
	return parseLocale(cmp.Or(os.Getenv("LC_ALL"), os.Getenv(category), os.Getenv("LANG"), "C"))
}

// parseLocale reads POSIX's language_COUNTRY.encoding@modifier.
func parseLocale(name string) (l locale) {
	if name == "C" || name == "POSIX" {
		return locale{"en", "US", ascii}
	}
	name, _, _ = strings.Cut(name, "@")
	name, l.encoding, _ = strings.Cut(name, ".")
	if strings.EqualFold(strings.ReplaceAll(l.encoding, "-", ""), "utf8") {
		l.encoding = "UTF-8"
	}
	if name == "C" || name == "POSIX" {
		return locale{"en", "", cmp.Or(l.encoding, ascii)} // as in C.UTF-8, which java gives no country
	}
	l.language, l.country, _ = strings.Cut(name, "_")
	l.encoding = cmp.Or(l.encoding, "ISO-8859-1")
	return l
}
