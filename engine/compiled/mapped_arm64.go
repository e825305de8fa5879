package compiled

// SurviveTruncation has nothing to do where no code is generated.
func SurviveTruncation() error { return nil }
