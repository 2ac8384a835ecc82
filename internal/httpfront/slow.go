package httpfront

import (
	"net"
	"slices"
	"time"
)

// writeSize is how much a client must take each time before the server's patience ends.
const writeSize = 64 << 10

// An impatientListener drops a client that stops reading. One deadline for the whole reply
// would also end a stream that is merely long.
type impatientListener struct {
	*net.TCPListener
	patience time.Duration
}

func (l impatientListener) Accept() (net.Conn, error) {
	conn, err := l.AcceptTCP()
	if err != nil {
		return nil, err
	}
	return impatientConn{conn, l.patience}, nil
}

type impatientConn struct {
	*net.TCPConn
	patience time.Duration
}

func (c impatientConn) Write(p []byte) (written int, err error) {
	for piece := range slices.Chunk(p, writeSize) {
		if err := c.SetWriteDeadline(time.Now().Add(c.patience)); err != nil {
			return written, err
		}
		n, err := c.TCPConn.Write(piece)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}
