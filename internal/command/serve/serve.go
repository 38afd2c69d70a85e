// Package serve keeps a project's page up to date in a browser.
package serve

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/site"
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
	*site.Site
	opts Options
	// uploading lets one upload be held in memory at a time.
	uploading chan struct{}

	current atomic.Pointer[state]
}

// state is the project as one check found it.
type state struct {
	*report.Report
	version string
	// stamps has a checksum of each file that the check read.
	stamps map[string]string
	// earlier is the report before this one, or nil, and earlierVersion its version.
	earlier        *report.Report
	earlierVersion string
	// outdated is closed once there is a newer state.
	outdated chan struct{}
}

// Listen takes the address. Nothing is answered until Run.
func Listen(opts Options) (*Server, error) {
	listening, err := site.Listen(opts.Address, DefaultAddress, opts.Hosts)
	if err != nil {
		return nil, err
	}
	return &Server{Site: listening, opts: opts, uploading: make(chan struct{}, 1)}, nil
}

// Run serves until the context ends.
func (s *Server) Run(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	var serving sync.WaitGroup
	var err error
	begin := sync.OnceFunc(func() {
		serving.Go(func() {
			defer stop()
			err = s.Serve(ctx, s.routes())
		})
	})
	watch.Run(ctx, func(files schema.Files) {
		s.check(files)
		begin()
	})
	stop()
	serving.Wait()
	s.Close()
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
	next.stamps = map[string]string{}
	if p, err := s.load(&stampedFiles{Files: files, dir: filepath.Dir(s.opts.File), stamps: next.stamps}); err != nil {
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
