// Package dotnet gives PowerShell's values the members that they have in .NET, and adds the types that scripts commonly use.
//
// There is one culture, the invariant one.
package dotnet

import "sync"

var defined sync.Once

// Define registers the types and their members. Only its first call does anything.
func Define() {
	defined.Do(func() {
		defineComparers()
		defineCulture()
		defineString()
		defineStringStatics()
		defineChar()
		defineStringBuilder()
		defineRegex()
		defineNumbers()
		defineMath()
		defineConvert()
		defineBitConverter()
		defineRandom()
		defineArrays()
		defineLists()
		defineDictionaries()
		defineSets()
		definePiles()
		defineLinkedLists()
		defineTuples()
		defineEnumerable()
		defineEncoding()
		defineHashes()
		defineVersions()
		defineGUID()
		defineURI()
		defineWebText()
		defineIPAddress()
		defineMailAddress()
		defineEnvironment()
		defineConsole()
		defineCredentials()
		defineDates()
		defineXML()
		defineIO()
	})
}
