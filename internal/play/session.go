package play

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/rulesheet/rulesheet/rules/engine"
)

// maxLine bounds the memory that one line of input can take.
const maxLine = 4096

// session is one run of the play command.
type session[T engine.Tables, G engine.Game[S, A, E], S any, A engine.Action, E any] struct {
	*program[T, G, S, A, E]
	console     Console
	options     Options
	match       *engine.Match[G, S, A, E]
	input       *bufio.Reader
	save, trace *autosave
}

// Play reads one action a line until the input ends.
func (p *program[T, G, S, A, E]) Play(console Console, options Options) error {
	match, err := p.open(console, options)
	if err != nil {
		return err
	}
	s := &session[T, G, S, A, E]{
		program: p, console: console, options: options, match: match,
		input: bufio.NewReaderSize(console.In, maxLine),
		save:  &autosave{path: options.Save, kind: "save", encode: match.Save},
		trace: &autosave{path: options.Record, kind: "trace", encode: func() []byte { return match.Trace().Encode() }},
	}
	if err := prepare(console, options, s.save, s.trace); err != nil {
		return err
	}
	if err := s.greet(); err != nil {
		return err
	}
	return cmp.Or(s.loop(), s.trace.flush())
}

func (p *program[T, G, S, A, E]) open(console Console, options Options) (*engine.Match[G, S, A, E], error) {
	tables, err := p.tables(options.Tables)
	if err != nil {
		return nil, err
	}
	if options.Load == "" {
		return p.rules.Start(tables, options.Seed)
	}
	save, err := os.ReadFile(options.Load)
	if err != nil {
		return nil, err
	}
	match, err := p.rules.Resume(tables, save)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", options.Load, err)
	}
	if match.OtherTables {
		console.warn("%s was saved with other tables; play goes on with the present ones", options.Load)
	}
	return match, nil
}

func (s *session[T, G, S, A, E]) greet() error {
	if s.options.JSON {
		return s.printLine(s.console, s.match, "", nil, nil)
	}
	greeting := title(s.match.Trace()) + " Type an action or its number, help, or quit.\n"
	return s.console.print(greeting + s.screen(s.match.Game))
}

func (s *session[T, G, S, A, E]) loop() error {
	for {
		if err := s.flushTraceIfIdle(); err != nil {
			return err
		}
		offered, err := s.prompt()
		if err != nil {
			return err
		}
		text, err := readLine(s.input)
		text = cmp.Or(text, offered)
		switch {
		case errors.Is(err, io.EOF):
			return s.echo("", s.console.Typed)
		case err != nil:
			return err
		case text == "":
			continue
		case s.options.JSON:
			err = s.act(text)
		default:
			err = s.runLine(text)
		}
		if errors.Is(err, errQuit) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// flushTraceIfIdle waits until no more input is buffered, since a trace grows and is written whole.
func (s *session[T, G, S, A, E]) flushTraceIfIdle() error {
	if s.input.Buffered() > 0 {
		return nil
	}
	return s.trace.flush()
}

// act plays an action. Its result is shown only once it is on the disk.
func (s *session[T, G, S, A, E]) act(text string) error {
	events, refusal := s.match.Play(text)
	if refusal == nil {
		s.save.stale, s.trace.stale = true, true
		if err := errors.Join(s.save.flush(), s.flushTraceIfIdle()); err != nil {
			return err
		}
	}
	switch {
	case s.options.JSON:
		return s.printLine(s.console, s.match, text, events, refusal)
	case refusal != nil:
		return s.console.print(refused(refusal))
	}
	return s.console.print(s.story(s.match.Game, events, "  ") + s.screen(s.match.Game))
}
