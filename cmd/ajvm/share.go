package main

import (
	"os"
	"path/filepath"
)

func share(c *commandLine, g given) error {
	c.noSnapshot, c.options.Snapshots.Required = g.whole == "-Xshare:off", g.whole == "-Xshare:on"
	return nil
}

// snapshotCache is empty for a user who has no cache directory.
func snapshotCache() string {
	base, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(base, "ajvm", "snapshots")
}
