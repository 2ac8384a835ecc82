package cmdlet

import (
	"cmp"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func compressArchive() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Compress-Archive", Effects: readsAndWrites, Changes: true,
		Paths:   map[string]effect.Set{"Path": effect.ReadLocal, "LiteralPath": effect.ReadLocal, "DestinationPath": effect.WriteLocal},
		Summary: "Packs files and folders, but for hidden ones, in a zip archive.",
		Params: pathParams + `DestinationPath string 1 required
			CompressionLevel string oneof=Optimal,NoCompression,Fastest
			Update switch
			Force switch
			PassThru switch`,
		Begin: func(c *engine.Call) (engine.Stage, error) {
			var sources []dotnet.ZipSource
			return engine.Stage{
				Process: func() error {
					for _, a := range pathArguments(c, "Path") {
						found, err := findForArchive(c, a)
						for _, p := range found {
							more, failure := dotnet.ZipSources(c.Context, p.file, p.name(), false)
							sources, err = append(sources, more...), cmp.Or(err, failure)
						}
						if err != nil {
							return err
						}
					}
					return nil
				},
				End: func() error { return writeArchive(c, sources) },
			}, nil
		},
	}
}

func findForArchive(c *engine.Call, a pathArgument) ([]place, error) {
	found, err := a.find(c)
	if ps.RecordOf(err) != nil || len(found) > 0 && found[0].drive != nil {
		return nil, engine.Failure("System.InvalidOperationException", "ArchiveCmdletPathNotFound", "InvalidArgument",
			"The path '%s' either does not exist or is not a valid file system path.", a.text)
	}
	return found, err
}

func writeArchive(c *engine.Call, sources []dotnet.ZipSource) error {
	name, err := fullPath(c, c.String("DestinationPath"))
	if err != nil || len(sources) == 0 {
		return err
	}
	if dotnet.Extension(name) == "" {
		name += ".zip"
	}
	old := new(dotnet.ZipArchive)
	switch {
	case !dotnet.Exists(c.Context, name):
	case c.Switch("Update"):
		if old, err = dotnet.ReadZip(c.Context, name); err != nil {
			return err
		}
	case !c.Switch("Force"):
		return engine.Failure(ioException, "ArchiveFileExists", "InvalidArgument", "The archive file %s already exists. Use the -Update parameter "+
			"to update the existing archive file or use the -Force parameter to overwrite the existing archive file.", name)
	}
	if ok, err := c.ShouldProcess(name, "Compress-Archive"); !ok {
		return err
	}
	if err := dotnet.WriteZip(c.Context, name, old.Entries, sources, !strings.EqualFold(c.String("CompressionLevel"), "NoCompression")); err != nil {
		return err
	}
	return writeItem(c, place{path: name})
}

func expandArchive() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Expand-Archive", Effects: readsAndWrites, Changes: true,
		Paths:   map[string]effect.Set{"Path": effect.ReadLocal, "LiteralPath": effect.ReadLocal, "DestinationPath": effect.WriteLocal},
		Summary: "Unpacks a zip archive into a folder.",
		Params: `Path string 0 required pipe byname set=Path
			LiteralPath string required byname alias=PSPath set=Literal
			DestinationPath string 1
			Force switch
			PassThru switch`,
		Process: func(c *engine.Call) error {
			found, err := findForArchive(c, pathArguments(c, "Path")[0])
			for _, p := range found {
				if err == nil {
					err = unpack(c, p.path)
				}
			}
			return err
		},
	}
}

func unpack(c *engine.Call, name string) error {
	dir, err := fullPath(c, cmp.Or(c.String("DestinationPath"), dotnet.Stem(name)))
	if err != nil {
		return err
	}
	if ok, err := c.ShouldProcess(name, "Expand-Archive"); !ok {
		return err
	}
	archive, err := dotnet.ReadZip(c.Context, name)
	if err != nil {
		return err
	}
	err = dotnet.FileError(c.Context, dir, c.Host.MkdirAll(dir))
	for _, entry := range archive.Entries {
		if err == nil {
			err = unpackEntry(c, entry, name, dir)
		}
	}
	return err
}

func unpackEntry(c *engine.Call, entry dotnet.ZipEntry, archive, dir string) error {
	to, err := entry.Place(dir)
	switch {
	case err != nil:
	case !entry.IsFolder() && !c.Switch("Force") && dotnet.Exists(c.Context, to):
		err = engine.Failure(ioException, "ExpandArchiveFileExists", "InvalidOperation", "Failed to create file '%s' while expanding the archive "+
			"file '%s' contents as the file '%[1]s' already exists. Use the -Force parameter if you want to overwrite the existing "+
			"directory '%[1]s' contents when expanding the archive file.", to, archive)
	default:
		err = entry.Extract(c.Context, to, true)
	}
	if err != nil {
		return c.Report(err)
	}
	return writeItem(c, place{path: to})
}
