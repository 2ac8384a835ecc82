package state

import "os"

type original struct {
	versioned
	Path    string `json:"path"`
	Content []byte `json:"content"`
}

func (d Dir) originalPath(path, edited string) string {
	return d.path("originals", Key(path+"\x00"+edited)+".json")
}

// KeepOriginal remembers what a file held before ish edited it.
func (d Dir) KeepOriginal(path, edited, before string) error {
	return d.store(d.originalPath(path, edited), original{versioned{version}, path, []byte(before)}, os.Rename)
}

// Original gives what [Dir.KeepOriginal] has of a file, if that is still as ish left it.
func (d Dir) Original(path, edited string) (before string, ok bool, err error) {
	var kept original
	ok, err = d.load(d.originalPath(path, edited), &kept)
	return string(kept.Content), ok, err
}

// ForgetOriginal undoes [Dir.KeepOriginal].
func (d Dir) ForgetOriginal(path, edited string) error {
	_, err := d.remove(d.originalPath(path, edited))
	return err
}
