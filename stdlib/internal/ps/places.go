package ps

// Places is where a script is in the file system, and where it has been.
type Places struct {
	Process       string // what .NET resolves paths against, once that may differ from the location
	Back, Forward []string
	Stacks        map[string][]string // of Push-Location
	Reading       *Reading
	HasRead       bool // any line at all

	written, resolved string // the location, with any symbolic links in it and as the host has it
}

// A Reading is the line that Get-Content is passing on. A string cannot carry its number itself.
type Reading struct {
	Path, Line string
	Number     int64
	Outer      *Reading
}

// Location gives the current folder by the path that it was entered by.
func (p *Places) Location(c *Context) (string, error) {
	dir, err := c.Host.Cwd()
	if dir == p.resolved {
		return p.written, err
	}
	return dir, err
}

// Enter changes the location.
func (p *Places) Enter(c *Context, dir string) (err error) {
	if p.Process, err = p.ProcessDir(c); err != nil {
		return err
	}
	if err = c.Host.Chdir(dir); err != nil {
		return err
	}
	p.written = dir
	p.resolved, err = c.Host.Cwd()
	return err
}

// ProcessDir gives the folder that .NET resolves paths against.
func (p *Places) ProcessDir(c *Context) (string, error) {
	if p.Process != "" {
		return p.Process, nil
	}
	return c.Host.Cwd()
}
