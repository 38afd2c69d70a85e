package web

// Session is a game in progress. Each method returns what the page is told, which carries the game's id.
type Session[Out any] interface {
	Look(id string) (Out, error)
	Act(id, action string) (Out, error)
}

type (
	lookCall struct {
		ID string `json:"id"`
	}
	actCall struct {
		ID     string `json:"id"`
		Action string `json:"action"`
	}
)

// HandleSessions adds the calls new, look and act, which common/game.js makes. The games are kept in a [Store].
func HandleSessions[In, Out any](s *Server, name string, start func(In) (Session[Out], error)) {
	var sessions Store[Session[Out]]
	look := func(c lookCall) (out Out, err error) {
		err = sessions.Use(c.ID, func(session Session[Out]) error {
			out, err = session.Look(c.ID)
			return err
		})
		return out, err
	}
	s.Handle("POST /"+name+"/new", Call(func(in In) (out Out, err error) {
		session, err := start(in)
		if err != nil {
			return out, err
		}
		return look(lookCall{sessions.Add(session)})
	}))
	s.Handle("POST /"+name+"/look", Call(look))
	s.Handle("POST /"+name+"/act", Call(func(c actCall) (out Out, err error) {
		err = sessions.Use(c.ID, func(session Session[Out]) error {
			out, err = session.Act(c.ID, c.Action)
			return err
		})
		return out, err
	}))
}
