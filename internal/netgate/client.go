package netgate

import (
	"context"
	"net"
	"time"
)

// A client is a child's connection to the proxy. It serves one request, and
// whatever is opened for that request ends with its context.
type client struct {
	net.Conn
	ctx    context.Context
	cancel context.CancelFunc
	idle   *time.Timer
	limit  time.Duration
}

type clientKey struct{}

func (c *client) Read(p []byte) (int, error)  { return c.moved(c.Conn.Read(p)) }
func (c *client) Write(p []byte) (int, error) { return c.moved(c.Conn.Write(p)) }
func (c *client) CloseWrite() error           { return closeWrite(c.Conn) }

func (c *client) moved(n int, err error) (int, error) {
	if n > 0 {
		c.idle.Reset(c.limit)
	}
	return n, err
}

func (c *client) Close() error {
	c.cancel()
	return c.Conn.Close()
}

// closeWrite passes on the end of one direction, or ends both if it must.
func closeWrite(conn net.Conn) error {
	if half, ok := conn.(interface{ CloseWrite() error }); ok {
		return half.CloseWrite()
	}
	return conn.Close()
}

// A listener bounds how many clients there are and how long each may be silent.
type listener struct {
	net.Listener
	ctx       context.Context
	idleLimit time.Duration
	slots     chan struct{}
}

func (l *listener) Accept() (net.Conn, error) {
	select {
	case l.slots <- struct{}{}:
	case <-l.ctx.Done():
		return nil, net.ErrClosed
	}
	conn, err := l.Listener.Accept()
	if err != nil {
		<-l.slots
		return nil, err
	}
	c := &client{Conn: conn, limit: l.idleLimit}
	c.ctx, c.cancel = context.WithCancel(l.ctx)
	c.idle = time.AfterFunc(c.limit, c.cancel)
	context.AfterFunc(c.ctx, func() {
		_ = conn.Close()
		c.idle.Stop()
		<-l.slots
	})
	return c, nil
}
