package play

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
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
	if options.Opponent != 0 || options.SkipPasses {
		if p.front.Automate == nil {
			return callErrorf("%s has no opponent and no passes; leave out --opponent and --skip-passes", p.Name())
		}
		p = &program[T, G, S, A, E]{rules: p.rules, front: p.front.Automate(match.Game, options).withDefaults()}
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
	events, story, err := s.playOn(nil)
	switch {
	case err != nil:
		return err
	case s.options.JSON:
		return s.printLine(s.console, s.match, "", events, nil)
	}
	greeting := title(s.match.Trace()) + " Type an action or its number, help, or quit.\n"
	return s.console.print(greeting + story + s.screen(s.match.Game))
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

// act plays a person's action, and those that follow by themselves. The result is
// shown only once it is on the disk.
func (s *session[T, G, S, A, E]) act(text string) error {
	var events []E
	action, refusal := s.front.Resolve(s.match.Game, text)
	if refusal == nil {
		events, refusal = s.match.Play(action)
	}
	switch {
	case refusal != nil && s.options.JSON:
		return s.printLine(s.console, s.match, text, nil, refusal)
	case refusal != nil:
		return s.console.print(refused(refusal))
	}
	events, story, err := s.playOn(events)
	s.save.stale, s.trace.stale = true, true
	if err := errors.Join(err, s.save.flush(), s.flushTraceIfIdle()); err != nil {
		return err
	}
	if s.options.JSON {
		return s.printLine(s.console, s.match, text, events, nil)
	}
	return s.console.print(story + s.screen(s.match.Game))
}

// playOn follows an action's events with every action that needs no person. It
// returns what to show of them all.
func (s *session[T, G, S, A, E]) playOn(events []E) (shown []E, story string, err error) {
	for played := 0; ; played++ {
		events = lists.Map(events, s.front.Redact)
		shown = append(shown, events...)
		if !s.options.JSON {
			story += s.story(s.match.Game, events, "  ")
		}
		action, ok := s.front.Auto(s.match.Game, played)
		if !ok {
			return shown, story, nil
		}
		events, err = s.match.Apply(action)
		if err != nil {
			return nil, "", err
		}
	}
}

var errQuit = errors.New("quit")

// prompt asks a person for a line. When there is no choice to make, it offers
// the one action, for Enter to play.
func (s *session[T, G, S, A, E]) prompt() (offered string, err error) {
	if s.options.JSON || !s.console.Typed {
		return "", nil
	}
	text := s.actor(s.match.Game)
	if legal := s.match.Game.Legal(); len(legal) == 1 {
		offered = legal[0].String()
		text = strings.TrimSpace(text + " [" + offered + "]")
	}
	return offered, s.console.print(text + "> ")
}

// echo stands in for the terminal's own, so that piped play reads as typed play does.
func (s *session[T, G, S, A, E]) echo(text string, wanted bool) error {
	if s.options.JSON || !wanted {
		return nil
	}
	return s.console.print(text + "\n")
}

// runLine carries out a person's line, which need not be an action.
func (s *session[T, G, S, A, E]) runLine(text string) error {
	if err := s.echo(s.actor(s.match.Game)+"> "+text, !s.console.Typed); err != nil {
		return err
	}
	switch strings.ToLower(text) {
	case "quit", "exit", "q":
		return errQuit
	case "help", "?":
		return s.console.print(s.help())
	case "state", "look":
		return s.console.print(s.screen(s.match.Game))
	}
	number, err := strconv.Atoi(text)
	if err != nil {
		return s.act(text)
	}
	legal := s.match.Game.Legal()
	if number < 1 || number > len(legal) {
		reason := message.New("the list has {actions:# action|# actions}, and none is number {number}", legal, number)
		return s.console.print(refused(engine.ErrUnknownAction.Because("%s", reason)))
	}
	return s.act(legal[number-1].String())
}

// readLine returns the next line, trimmed. The end of one that is too long
// becomes an ellipsis, so that its start cannot pass for an action.
func readLine(input *bufio.Reader) (string, error) {
	part, more, err := input.ReadLine()
	text := strings.TrimSpace(strings.TrimPrefix(string(part), "\ufeff"))
	if more {
		text = fmt.Sprintf("%.40s…", text)
	}
	for more && err == nil {
		_, more, err = input.ReadLine()
		if errors.Is(err, io.EOF) {
			return text, nil
		}
	}
	return text, err
}
