package shparse

// Describe lays out the source of a function's body as declare -f does.
func Describe(body string) string {
	return "{ \n    " + body + "\n}"
}
