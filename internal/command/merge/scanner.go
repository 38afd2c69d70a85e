package merge

import (
	"html"
	"iter"
	"strings"

	"github.com/rulesheet/rulesheet/internal/command/internal/opc"
)

// scanner walks the tags of XML that ingest has found well formed. Unlike ingest's, it tells where each one lies,
// so that a cell's markup can be copied as it is.
type scanner struct {
	text string
	// start and end bound the current tag.
	start, end int
	// name has no prefix.
	name, attrs    string
	isEnd, isEmpty bool
}

func (s *scanner) next() bool {
	for {
		at := strings.IndexByte(s.text[s.end:], '<')
		if at < 0 || s.end+at+1 == len(s.text) {
			s.start, s.end = len(s.text), len(s.text)
			return false
		}
		s.start = s.end + at
		rest := s.text[s.start:]
		if rest[1] != '!' && rest[1] != '?' {
			s.readTag(rest)
			return true
		}
		closer := "?>"
		if strings.HasPrefix(rest, "<!--") {
			closer = "-->"
		} else if rest[1] == '!' {
			closer = "]]>"
		}
		_, after, _ := strings.Cut(rest, closer)
		s.end = len(s.text) - len(after)
	}
}

func (s *scanner) readTag(tag string) {
	from := 1
	s.isEnd = tag[1] == '/'
	if s.isEnd {
		from++
	}
	i := from
	for ; i < len(tag) && tag[i] > ' ' && tag[i] != '>' && tag[i] != '/'; i++ {
		if tag[i] == ':' {
			from = i + 1
		}
	}
	s.name, from = tag[from:i], i
	for quote := byte(0); i < len(tag) && (quote != 0 || tag[i] != '>'); i++ {
		if c := tag[i]; c == quote {
			quote = 0
		} else if quote == 0 && (c == '"' || c == '\'') {
			quote = c
		}
	}
	s.attrs, s.isEmpty, s.end = tag[from:i], tag[i-1] == '/', s.start+min(i+1, len(tag))
}

// inner returns the markup inside the element just started, and moves past its end.
func (s *scanner) inner() string {
	from, name := s.end, s.name
	if s.isEmpty {
		return ""
	}
	for s.next() && (!s.isEnd || s.name != name) {
		continue
	}
	return s.text[from:s.start]
}

// attributes yields names, and values as they are written.
func attributes(attrs string) iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		for from, i := 0, 0; i < len(attrs); i++ {
			quote := attrs[i]
			if quote != '"' && quote != '\'' {
				continue
			}
			to, end := i, i+1
			for end < len(attrs) && attrs[end] != quote {
				end++
			}
			for to > from && (attrs[to-1] == '=' || attrs[to-1] <= ' ') {
				to--
			}
			for from < to && attrs[from] <= ' ' {
				from++
			}
			if !yield(attrs[from:to], attrs[i+1:end]) {
				return
			}
			from, i = end+1, end
		}
	}
}

func element(name, attrs string) *opc.Node {
	n := opc.New(name)
	for name, value := range attributes(attrs) {
		n.Set(name, html.UnescapeString(value))
	}
	return n
}

// textOf returns the text that an element's markup stands for.
func textOf(markup string) string {
	if !strings.ContainsAny(markup, "&<") {
		return markup
	}
	if strings.Contains(markup, "<") || strings.Contains(markup, "&#") {
		if n, err := opc.Parse("<t>" + markup + "</t>"); err == nil {
			return n.Text
		}
	}
	return html.UnescapeString(markup)
}
