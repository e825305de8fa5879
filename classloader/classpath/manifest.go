package classpath

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

const manifestName = "META-INF/MANIFEST.MF"

// MainClass is the Main-Class attribute of a jar's manifest.
func MainClass(jarPath string) (class string, err error) {
	jar, err := zip.OpenReader(jarPath)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return "", fmt.Errorf("unable to access jarfile %s: %w", jarPath, errors.Unwrap(err))
	}
	if err != nil {
		return "", fmt.Errorf("invalid or corrupt jarfile %s: %w", jarPath, err)
	}
	defer func() { err = errors.Join(err, jar.Close()) }()
	i := slices.IndexFunc(jar.File, func(f *zip.File) bool { return strings.EqualFold(f.Name, manifestName) })
	if i < 0 {
		return "", fmt.Errorf("no manifest (%s) in %s", manifestName, jarPath)
	}
	manifest, err := readFile(jar, jar.File[i].Name, maxManifestSize)
	if err != nil {
		return "", fmt.Errorf("invalid or corrupt jarfile %s: %w", jarPath, err)
	}
	// The class library reads the manifest again, and is this strict without saying why.
	switch text := string(manifest); {
	case strings.HasPrefix(text, "\ufeff"):
		return "", fmt.Errorf("invalid or corrupt jarfile %s: its manifest starts with a byte-order mark", jarPath)
	case mainAttribute(text, "Main-Class") == "":
		return "", fmt.Errorf("no main manifest attribute, in %s", jarPath)
	case mainAttribute(text[:1+strings.LastIndexAny(text, "\r\n")], "Main-Class") == "":
		return "", fmt.Errorf("no main manifest attribute, in %s: Main-Class is on the last line, which counts only if a line break ends it", jarPath)
	}
	return mainAttribute(string(manifest), "Main-Class"), nil
}

// mainAttribute reads the manifest's first section, in which a line that starts with a space continues the one before.
func mainAttribute(manifest, name string) (value string) {
	manifest = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(manifest)
	for line := range strings.SplitSeq(strings.ReplaceAll(manifest, "\n ", ""), "\n") {
		if line == "" {
			break
		}
		if key, rest, _ := strings.Cut(line, ":"); strings.EqualFold(key, name) {
			value = strings.TrimSpace(rest)
		}
	}
	return value
}
