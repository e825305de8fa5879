package engine

import "runtime/debug"

// Version is ajvm's own version.
const Version = "0.1.0"

// Build is Version with the commit that the program was built from, if Go recorded one: "0.1.0+1a2b3c4d5e6f",
// followed by ".modified" if the files differed from it.
func Build() string {
	var commit, modified string
	if info, found := debug.ReadBuildInfo(); found && info.Main.Path == "actorjvm" { // else the commit is a host's
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				commit = "+" + setting.Value[:min(12, len(setting.Value))]
			} else if setting.Key == "vcs.modified" && setting.Value == "true" {
				modified = ".modified"
			}
		}
	}
	return Version + commit + modified
}
