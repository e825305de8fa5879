package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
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
