package play

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/rules/engine"
)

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
