package classpath

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Damage lists what is wrong with the jars of a class path, which the class library passes over in silence.
// It reads their directories, and the class of an internal name.
func Damage(classPath, className string) (problems []error) {
	for _, path := range filepath.SplitList(classPath) {
		if !slices.Contains([]string{".jar", ".zip"}, strings.ToLower(filepath.Ext(path))) {
			continue
		}
		jar := entry{path: path}
		_, err := jar.read(className + ".class")
		if err = errors.Join(err, jar.close()); err != nil && !absent(err) {
			problems = append(problems, fmt.Errorf("%s on the class path is damaged or unreadable: %w", path, err))
		}
	}
	return problems
}
