package players_test

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rulesheet/rulesheet/internal/play/heroserver/players"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

func open(t *testing.T, path string) *players.DB {
	t.Helper()
	db, err := players.Open(path)
	testenv.Check(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return db
}

// query runs some SQL on a file, and returns the number that it selects.
func query(t *testing.T, path, text string) (n int) {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	testenv.Check(t, err)
	testenv.Check(t, errors.Join(db.QueryRow(text).Scan(&n), db.Close()))
	return n
}

func TestAFileThatIsNotOursIsLeftAsItIs(t *testing.T) {
	const notOurs = "not a database of players"
	for name, c := range map[string]struct {
		write func(path string)
		says  string
	}{
		"a letter":           {func(path string) { testenv.Write(t, path, "x") }, notOurs},
		"text":               {func(path string) { testenv.Write(t, path, strings.Repeat("id,name\n", 99)) }, notOurs},
		"another's database": {func(path string) { query(t, path, "CREATE TABLE players (id); SELECT 1") }, notOurs},
		"a later release's": {func(path string) {
			testenv.Check(t, open(t, path).Close())
			query(t, path, "PRAGMA user_version = 2; SELECT 1")
		}, "version 2, and this release reads up to 1"},
		"a cut one": {func(path string) {
			testenv.Check(t, errors.Join(open(t, path).Close(), os.Truncate(path, 200)))
		}, "cannot be read"},
	} {
		path := filepath.Join(t.TempDir(), "players.db")
		c.write(path)
		before := testenv.Read(t, path)
		if _, err := players.Open(path); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: %v", name, err)
		}
		if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 || testenv.Read(t, path) != before {
			t.Errorf("%s has changed, or has company: %v", name, files)
		}
	}
}

func TestAFailedTransactionLeavesNothing(t *testing.T) {
	db, failure := open(t, ""), errors.New("failed")
	var token string
	err := db.Do(func(tx *players.Tx) (err error) {
		tx.OnCommit(func() { t.Error("it was committed") })
		token, err = tx.Add(&players.Player{State: []byte("{}")})
		testenv.Check(t, err)
		return failure
	})
	testenv.Check(t, db.Do(func(tx *players.Tx) error {
		player, findErr := tx.Find(token)
		if !errors.Is(err, failure) || player != nil {
			t.Errorf("%v, and there is %+v", err, player)
		}
		return findErr
	}))
}

// Callers who queue together share a commit, so each is told whether its own write was kept.
func TestCallersAtOnceAreToldTheTruth(t *testing.T) {
	db, refused, broken := open(t, ""), errors.New("refused"), errors.New("broken")
	for _, withBreaks := range []bool{false, true} {
		const callers = 300
		tokens, errs, pushed := make([]string, callers), make([]error, callers), make([]bool, callers)
		var calls sync.WaitGroup
		for i := range callers {
			calls.Go(func() {
				errs[i] = db.Do(func(tx *players.Tx) (err error) {
					runtime.Gosched() // lets the others queue
					if i%3 == 0 {
						return refused
					}
					tokens[i], err = tx.Add(&players.Player{State: []byte("{}")})
					tx.OnCommit(func() { pushed[i] = true })
					if withBreaks && i%100 == 1 {
						return broken
					}
					return err
				})
			})
		}
		calls.Wait()
		for i, err := range errs {
			if !withBreaks && errors.Is(err, refused) != (i%3 == 0) {
				t.Errorf("caller %d was told %v", i, err)
			}
			testenv.Check(t, db.Do(func(tx *players.Tx) error {
				player, findErr := tx.Find(tokens[i])
				if isKept := player != nil; isKept != (err == nil) || isKept != pushed[i] {
					t.Errorf("caller %d was told %v, but kept is %t and pushed is %t", i, err, isKept, pushed[i])
				}
				return findErr
			}))
		}
	}
}

func TestAPanicLeavesNothingAndTheDatabaseGoesOn(t *testing.T) {
	db := open(t, "")
	var token string
	func() {
		defer func() { _ = recover() }()
		_ = db.Do(func(tx *players.Tx) error {
			token, _ = tx.Add(&players.Player{State: []byte("{}")})
			panic("stopped")
		})
	}()
	testenv.Check(t, db.Do(func(tx *players.Tx) error {
		player, err := tx.Find(token)
		if token == "" || player != nil {
			t.Errorf("token %q names %+v", token, player)
		}
		return err
	}))
}

func TestAnAnswerExpiresAfterADay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "players.db")
		db := open(t, path)
		add := func(key string) {
			testenv.Check(t, db.Do(func(tx *players.Tx) error {
				return tx.AddAnswer(1, key, players.Answer{Call: []byte("call"), Status: 200, Body: []byte("{}")})
			}))
		}
		has := func(key string) (found bool) {
			testenv.Check(t, db.Do(func(tx *players.Tx) error {
				answer, err := tx.FindAnswer(1, key)
				found = answer != nil
				return err
			}))
			return found
		}
		add("old")
		add("used again")
		time.Sleep(2 * time.Hour)
		add("new")
		time.Sleep(23 * time.Hour)
		add("used again")
		if has("old") || !has("new") || !has("used again") {
			t.Error("the wrong answers are kept")
		}
		testenv.Check(t, db.Do((*players.Tx).DropOldAnswers))
		if n := query(t, path, "SELECT count(*) FROM answers"); n != 2 {
			t.Errorf("%d answers are in the file", n)
		}
	})
}
