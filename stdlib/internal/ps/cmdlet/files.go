package cmdlet

import "github.com/ish-lang/ish/stdlib/internal/ps/engine"

func fileCmdlets() []*engine.Cmdlet {
	return []*engine.Cmdlet{
		getChildItem(), getItem(), newItem(), setItem(), removeItem(), copyItem(), moveItem(), renameItem(), newTemporaryFile(),
		getItemProperty(), getItemPropertyValue(), setItemProperty(),
		getContent(), setContent(), addContent(), clearContent(), outFile(),
		testPath(), joinPath(), splitPath(), resolvePath(), convertPath(),
		getLocation(), setLocation(), pushLocation(), popLocation(), getPSDrive(),
		getFileHash(), selectString(), compressArchive(), expandArchive(),
	}
}

func systemCmdlets() []*engine.Cmdlet {
	return []*engine.Cmdlet{getProcess(), startProcess(), stopProcess(), waitProcess(), invokeWebRequest(), invokeRestMethod()}
}
