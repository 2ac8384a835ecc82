package files

import (
	"encoding/binary"
	"fmt"
	"strings"
	"time"
)

// binaryKind knows a format by the bytes that it starts with. whole says that head is all of the file.
func binaryKind(head string, whole bool) (words, mime string) {
	has := func(prefix string, size int) bool { return len(head) >= size && strings.HasPrefix(head, prefix) }
	switch {
	case has("\x1f\x8b", 10):
		return gzipWords(head, whole), "application/gzip"
	case has("PK\x03\x04", 30):
		version, method := little16(head[4:]), map[int]string{0: "store", 8: "deflate"}[little16(head[8:])]
		return fmt.Sprintf("Zip archive data, at least v%d.%d to extract, compression method=%s", version/10, version%10, method), "application/zip"
	case has("PK\x05\x06", 22):
		return "Zip archive data (empty)", "application/zip"
	case has("BZh", 4):
		return "bzip2 compressed data, block size = " + head[3:4] + "00k", "application/x-bzip2"
	case has("\xfd7zXZ\x00", 8):
		return "XZ compressed data, checksum " + map[byte]string{0: "NONE", 1: "CRC32", 4: "CRC64", 10: "SHA-256"}[head[7]], "application/x-xz"
	case has("\x28\xb5\x2f\xfd", 4):
		return "Zstandard compressed data (v0.8+)", "application/zstd"
	case len(head) >= 512 && head[257:265] == "ustar  \x00":
		return "POSIX tar archive (GNU)", "application/x-tar"
	case len(head) >= 512 && head[257:262] == "ustar":
		return "POSIX tar archive", "application/x-tar"
	case has("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", 29):
		return pngWords([]byte(head[16:29])), "image/png"
	case has("GIF87a", 10), has("GIF89a", 10):
		return fmt.Sprintf("GIF image data, version %s, %d x %d", head[3:6], little16(head[6:]), little16(head[8:])), "image/gif"
	case has("\xff\xd8\xff", 4):
		return "JPEG image data", "image/jpeg"
	case has("RIFF", 12) && head[8:12] == "WEBP":
		return "RIFF (little-endian) data, Web/P image", "image/webp"
	case has("%PDF-", 8):
		return "PDF document, version " + head[5:8], "application/pdf"
	case has("SQLite format 3\x00", 16):
		return "SQLite 3.x database", "application/vnd.sqlite3"
	case has("\x00asm", 8):
		return "WebAssembly (wasm) binary module", "application/wasm"
	case has("\x7fELF", 32):
		return elfKind(head)
	}
	return "", ""
}

func little16(s string) int { return int(s[0]) | int(s[1])<<8 }

func little32(s string) int64 { return int64(little16(s)) | int64(little16(s[2:]))<<16 }

func gzipWords(head string, whole bool) string {
	const hasName = 8
	words := "gzip compressed data"
	if head[3] == hasName {
		name, _, _ := strings.Cut(head[10:], "\x00")
		words += `, was "` + name + `"`
	}
	if modified := little32(head[4:]); modified != 0 {
		words += ", last modified: " + time.Unix(modified, 0).UTC().Format(time.ANSIC)
	}
	words += map[byte]string{2: ", max compression", 4: ", max speed"}[head[8]] + map[byte]string{3: ", from Unix"}[head[9]]
	if whole {
		words += fmt.Sprint(", original size modulo 2^32 ", little32(head[len(head)-4:]))
	}
	return words
}

func pngWords(header []byte) string {
	colors := map[byte]string{0: " grayscale", 2: "/color RGB", 3: " colormap", 4: " gray+alpha", 6: "/color RGBA"}[header[9]]
	return fmt.Sprintf("PNG image data, %d x %d, %d-bit%s, %sinterlaced",
		binary.BigEndian.Uint32(header), binary.BigEndian.Uint32(header[4:]), header[8], colors, choose(header[12] == 0, "non-", ""))
}

func elfKind(head string) (words, mime string) {
	order, kind, machine := "LSB", head[16], head[18]
	if head[5] == 2 {
		order, kind, machine = "MSB", head[17], head[19]
	}
	switch {
	case kind == 1:
		words, mime = "relocatable", "application/x-object"
	case kind == 3 && strings.Contains(head[:min(len(head), 4096)], "/ld-"): // it names a loader
		words, mime = "pie executable", "application/x-pie-executable"
	case kind == 3:
		words, mime = "shared object", "application/x-sharedlib"
	default:
		words, mime = "executable", "application/x-executable"
	}
	processor := map[byte]string{3: ", Intel 80386", 40: ", ARM", 62: ", x86-64", 183: ", ARM aarch64"}[machine]
	return fmt.Sprintf("ELF %d-bit %s %s%s", 32*int(head[4]), order, words, processor), mime
}
