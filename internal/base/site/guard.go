package site

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

// guarded answers only the page itself: not another site, nor one whose name has been pointed at this machine.
func (s *Site) guarded(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Cache-Control", "no-store")
		// The rest of the policy is the page's own.
		header.Set("Content-Security-Policy", "frame-ancestors 'none'")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		switch {
		case !s.isOwnHost(r.Host):
			refusal := message.String("This server does not answer to that name. If it should, start it with --allow-host.")
			http.Error(w, refusal, http.StatusForbidden)
		case isFromAnotherSite(r):
			http.Error(w, message.String("This server answers only its own page."), http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// isOwnHost ignores the port, which a tunnel may change.
func (s *Site) isOwnHost(hostAndPort string) bool {
	host := (&url.URL{Host: hostAndPort}).Hostname()
	if host != "" && slices.ContainsFunc(s.names, func(name string) bool { return strings.EqualFold(name, host) }) {
		return true
	}
	// Unlike a name, an address cannot be another site's.
	address, err := netip.ParseAddr(host)
	return err == nil && (address.IsLoopback() || s.IsShared())
}

func isFromAnotherSite(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		return !strings.EqualFold(origin, "http://"+r.Host) && !strings.EqualFold(origin, "https://"+r.Host)
	}
	// A link from elsewhere may open a page, whose path ends in a slash.
	site := r.Header.Get("Sec-Fetch-Site")
	return (site == "cross-site" || site == "same-site") && !strings.HasSuffix(r.URL.Path, "/")
}
