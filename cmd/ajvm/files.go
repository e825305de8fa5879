package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// maxTextSize bounds the files that are read whole, so that a wrong name, such as a disk image's, fails quickly.
const maxTextSize = 16 << 20

// readText reads a file that a user has written, without its byte-order mark, and with each line ending in \n.
func readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(io.LimitReader(file, maxTextSize+1))
	switch err = errors.Join(err, file.Close()); {
	case err != nil:
		return "", err
	case len(data) > maxTextSize:
		return "", fmt.Errorf("%s is larger than %d MiB", path, maxTextSize>>20)
	case bytes.IndexByte(data, 0) >= 0:
		return "", fmt.Errorf("%s is not UTF-8 text", path)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(string(data), "\ufeff")), nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// extensionOf is in lower case, since some systems save names in capitals.
func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

// expandWildcards replaces each entry like lib/* by that directory's jars, in the order of their names.
func expandWildcards(classPath string) string {
	entries := strings.Split(classPath, ":")
	for i, entry := range entries {
		directory, name := filepath.Split(entry)
		if name != "*" {
			continue
		}
		files, _ := os.ReadDir(cmp.Or(directory, ".")) // like any entry that does not exist, it adds nothing
		var jars []string
		for _, file := range files {
			if extensionOf(file.Name()) == ".jar" {
				jars = append(jars, directory+file.Name())
			}
		}
		entries[i] = cmp.Or(strings.Join(jars, ":"), entry) // an empty entry would mean the current directory
	}
	return strings.Join(entries, ":")
}
