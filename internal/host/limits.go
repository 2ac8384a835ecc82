package host

// A ResourceLimit is one of the system's limits on a process.
type ResourceLimit struct {
	Resource   int
	Soft, Hard uint64
}
