package compiled

// HasSHA is false where no code is generated.
func HasSHA() bool { return false }
