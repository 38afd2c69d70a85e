// Package site serves pages on this machine, and keeps other sites' pages from using them.
package site

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

// Site is an address that has been taken.
type Site struct {
	listener net.Listener
	// names are those that a browser may know this machine by.
	names []string
}

// Listen takes an address, which is on loopback if it has no host. Given none, it takes
// the usual one, or else a free port. Hosts are more names to answer to.
func Listen(address, usual string, hosts []string) (*Site, error) {
	listener, err := listen(address, usual)
	if err != nil {
		return nil, message.Error("{cause}. Give --addr a free port, as in 127.0.0.1:8080", err)
	}
	asked, _, _ := net.SplitHostPort(address)
	return &Site{listener: listener, names: append([]string{"localhost", asked}, hosts...)}, nil
}

func listen(address, usual string) (net.Listener, error) {
	if address == "" {
		if listener, err := net.Listen("tcp", usual); err == nil {
			return listener, nil
		}
		address = ":0"
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	return net.Listen("tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
}

// URL returns the first page's address on this machine.
func (s *Site) URL() string {
	address := *s.listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + address.String() + "/"
}

// IsShared reports whether other machines can reach the site.
func (s *Site) IsShared() bool { return !s.listener.Addr().(*net.TCPAddr).IP.IsLoopback() }

// Serve answers the site's own pages, and programs, until the context ends.
func (s *Site) Serve(ctx context.Context, routes http.Handler) error {
	web := &http.Server{Handler: s.guarded(routes), ReadHeaderTimeout: 30 * time.Second, IdleTimeout: 5 * time.Minute}
	defer context.AfterFunc(ctx, func() { _ = web.Close() })()
	if err := web.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// Close gives the address up, whether it was served or not.
func (s *Site) Close() { _ = s.listener.Close() }
