package engine

import "fmt"

// Refusal is why an action was not applied. Two refusals match under errors.Is
// when their codes do, so a game declares one for each code and callers compare
// with that.
type Refusal struct {
	Code    string `json:"code"`             // stable, for programs
	Number  int    `json:"number,omitempty"` // the code in a game's protocol, if it has one
	Message string `json:"message"`          // for people; it may change
}

// The refusals of text that is not an action, in any game.
var (
	ErrUnknownAction = &Refusal{Code: "UNKNOWN_ACTION", Message: "there is no such action"}
	ErrBadArgument   = &Refusal{Code: "BAD_ARGUMENT", Message: "an argument is missing, extra or out of range"}
)

// Because returns a refusal with r's code and number, and a message of its own.
func (r *Refusal) Because(format string, args ...any) *Refusal {
	return &Refusal{Code: r.Code, Number: r.Number, Message: fmt.Sprintf(format, args...)}
}

func (r *Refusal) Error() string {
	if r.Number != 0 {
		return fmt.Sprintf("%s (%s, %d)", r.Message, r.Code, r.Number)
	}
	return fmt.Sprintf("%s (%s)", r.Message, r.Code)
}

// Is reports whether target is a refusal with the same code.
func (r *Refusal) Is(target error) bool {
	other, ok := target.(*Refusal)
	return ok && other.Code == r.Code
}
