package diag

// ForeignSpellings is for the test that needs the library, which imports this package.
func ForeignSpellings() (spellings []string) {
	for _, entry := range foreignNames {
		spellings = append(spellings, entry.spelling)
	}
	return spellings
}
