package snapshot

import (
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// identify has only the time of the last write to go by.
func identify(info fs.FileInfo, _ *Entry) (now stamp, isShared bool) {
	return stamp{changed: info.ModTime().UnixNano()}, false
}

func moveOut(folder *os.Root, name, to string) error {
	return os.Rename(filepath.Join(folder.Name(), name), to)
}

const errDiskFull, errOverQuota = windows.ERROR_DISK_FULL, windows.ERROR_HANDLE_DISK_FULL
