// Package filelock has locks between processes, which the system releases when their holder dies.
package filelock

import "os"

// Lock waits until no other open file holds the lock, and takes it.
func Lock(file *os.File) error {
	_, err := lock(file, exclusive)
	return err
}

// TryLock is [Lock], but reports false rather than wait.
func TryLock(file *os.File) (bool, error) { return lock(file, exclusive|noWait) }

// IsHeld reports whether the lock of the file at path is held. Those who only ask do not count.
func IsHeld(path string) (bool, error) {
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	free, err := lock(file, shared|noWait)
	return !free, err
}
