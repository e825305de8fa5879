package classloader

// A Guard stands for a security manager, which may keep a class from naming the classes of a package.
type Guard interface {
	// Installed is cheap, and any goroutine may call it.
	Installed() bool
	CheckPackage(t Thread, user, target *Class) error
}

// checkPackage asks the guard, once for each package that a class of a user's loader names.
func (c *Class) checkPackage(t Thread, target *Class) error {
	guard := c.area.config.Guard
	if c.Loader.IsBoot() || guard == nil || !guard.Installed() {
		return nil
	}
	target = target.Innermost()
	c.mu.Lock()
	admitted := target.File == nil || c.admitted[target.Package()]
	c.mu.Unlock()
	if admitted {
		return nil
	} else if t == nil {
		return ErrNotLoaded
	}
	if err := guard.CheckPackage(t, c, target); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.admitted == nil {
		c.admitted = map[string]bool{}
	}
	c.admitted[target.Package()] = true
	return nil
}
