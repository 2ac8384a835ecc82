package cmdlet

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

var fileHashType = &ps.Type{Name: "Microsoft.PowerShell.Commands.FileHashInfo"}

func getFileHash() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Get-FileHash", Effects: effect.ReadLocal, Paths: onPaths(effect.ReadLocal),
		Summary: "Gives the hash of each file, or of a stream.",
		Params:  pathParams + "InputStream IO.Stream required set=Stream\nAlgorithm string 1 oneof=SHA1,SHA256,SHA384,SHA512,MD5",
		Process: func(c *engine.Call) error {
			if stream, ok := c.Arg("InputStream").(io.Reader); ok {
				return writeHash(c, stream, "")
			}
			return eachFile(c, func(path string) error {
				file, err := c.Host.Open(path)
				if err != nil {
					return c.Report(dotnet.FileError(c.Context, path, err))
				}
				defer file.Close()
				return writeHash(c, file, path)
			})
		},
	}
}

func writeHash(c *engine.Call, r io.Reader, path string) error {
	algorithm := strings.ToUpper(cmp.Or(c.String("Algorithm"), "SHA256"))
	sum := dotnet.HashNamed(algorithm)()
	if _, err := io.Copy(sum, r); err != nil {
		return c.Report(err)
	}
	return c.Write(ps.NewObject(fileHashType, "Algorithm", algorithm, "Hash", fmt.Sprintf("%X", sum.Sum(nil)), "Path", path))
}
