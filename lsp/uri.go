package lsp

import (
	"net/url"
	"path/filepath"
	"strings"
)

// filePath gives the absolute path that a file: URI names.
func filePath(uri string) (path string, ok bool) {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" {
		return "", false
	}
	path = u.Path
	if u.Host != "" && u.Host != "localhost" {
		path = "//" + u.Host + path
	} else if rest := strings.TrimPrefix(path, "/"); filepath.VolumeName(rest) != "" {
		path = strings.ToUpper(rest[:1]) + rest[1:] // clients differ on the case of a drive
	}
	path = filepath.Clean(filepath.FromSlash(path))
	return path, filepath.IsAbs(path)
}

func fileURI(path string) string {
	u := url.URL{Scheme: "file", Path: filepath.ToSlash(path)}
	if share, isShare := strings.CutPrefix(u.Path, "//"); isShare {
		u.Host, u.Path, _ = strings.Cut(share, "/")
	}
	if !strings.HasPrefix(u.Path, "/") {
		u.Path = "/" + u.Path
	}
	return u.String()
}
