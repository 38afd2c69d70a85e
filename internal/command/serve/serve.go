// Package serve keeps a project's page up to date in a browser.
package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/report"
	"github.com/rulesheet/rulesheet/internal/command/watch"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/project"
)

// DefaultAddress is where to listen, unless it is taken or another is asked for.
const DefaultAddress = "127.0.0.1:7420"

// Options says what to serve, and to whom.
type Options struct {
	// File is the absolute path of the project file.
	File    string
	Edition string
	// Address is a host and a port, or empty. With no host it is on loopback.
	Address string
	// Hosts lists more names that browsers may know this machine by.
	Hosts []string
	// Log gets a line after each check.
	Log io.Writer
}

// Server shows one project.
type Server struct {
	opts     Options
	listener net.Listener
	// uploading lets one upload be held in memory at a time.
	uploading chan struct{}

	current atomic.Pointer[state]
}

// state is the project as one check found it.
type state struct {
	*report.Report
	version string
	// earlier is the report before this one, or nil, and earlierVersion its version.
	earlier        *report.Report
	earlierVersion string
	// outdated is closed once there is a newer state.
	outdated chan struct{}
}

// Listen takes the address. Nothing is answered until Run.
func Listen(opts Options) (*Server, error) {
	listener, err := listen(opts.Address)
	if err != nil {
		return nil, message.Error("{cause}. Give --addr a free port, as in 127.0.0.1:8080", err)
	}
	return &Server{opts: opts, listener: listener, uploading: make(chan struct{}, 1)}, nil
}

func listen(address string) (net.Listener, error) {
	if address == "" {
		if listener, err := net.Listen("tcp", DefaultAddress); err == nil {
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

// URL returns the page's address on this machine.
func (s *Server) URL() string {
	address := *s.listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + address.String() + "/"
}

// IsShared reports whether other machines can reach the page.
func (s *Server) IsShared() bool { return !s.listener.Addr().(*net.TCPAddr).IP.IsLoopback() }

// Run serves until the context ends.
func (s *Server) Run(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	web := &http.Server{Handler: s.guarded(s.routes()), ReadHeaderTimeout: 30 * time.Second}
	var serving sync.WaitGroup
	var err error
	begin := sync.OnceFunc(func() {
		serving.Go(func() {
			defer stop()
			err = web.Serve(s.listener)
		})
	})
	watch.Run(ctx, func(files schema.Files) {
		s.check(files)
		begin()
	})
	stop()
	_, _ = web.Close(), s.listener.Close() // one of them has it open
	serving.Wait()
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

func (s *Server) load(files schema.Files) (*project.Project, error) {
	return project.Load(s.opts.File, project.Options{Edition: s.opts.Edition, AllEditions: true, Files: files})
}

// check loads the project, and tells the open pages.
func (s *Server) check(files schema.Files) {
	title := filepath.Base(filepath.Dir(s.opts.File))
	// A page may outlive its server, so no version is used twice.
	next := &state{version: strconv.FormatInt(time.Now().UnixNano(), 36), outdated: make(chan struct{})}
	if p, err := s.load(files); err != nil {
		next.Report = report.Failed(s.opts.File, title, err)
	} else {
		next.Report = report.New(p, title)
	}
	if previous := s.current.Load(); previous != nil {
		next.earlier, next.earlierVersion = previous.Report, previous.version
	}
	if previous := s.current.Swap(next); previous != nil {
		close(previous.outdated)
	}
	counts := message.New("{errors:# error|# errors}, {warnings:# warning|# warnings}", next.Errors, next.Warnings)
	_, _ = fmt.Fprintf(s.opts.Log, "%s  %s\n", time.Now().Format(time.TimeOnly), counts)
}
