package cmdlet

import "github.com/ish-lang/ish/stdlib/internal/ps/engine"

func dataCmdlets() []*engine.Cmdlet {
	return []*engine.Cmdlet{
		formatTable(), formatList(), formatWide(), formatHex(), outString(), outHost(), outDefault(),
		convertToJSON(), convertFromJSON(), testJSON(),
		convertToCSV(), convertFromCSV(), exportCSV(), importCSV(), convertToHTML(),
		convertFromStringData(), importDataFile(), selectXML(), exportCLIXML(), importCLIXML(),
		getDate(), newTimeSpan(), measureCommand(), startSleep(),
	}
}
