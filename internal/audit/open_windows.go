package audit

import "golang.org/x/sys/windows"

const (
	noFollow = windows.O_FILE_FLAG_OPEN_REPARSE_POINT
	noWait   = 0
)
