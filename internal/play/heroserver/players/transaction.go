package players

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"errors"
	"time"
)

// answerLife is how long an answer can be asked for again.
const answerLife = 24 * time.Hour

// Player is a row of the database.
type Player struct {
	ID int64
	// Opened is the Unix time that the state's clock counts from.
	Opened int64
	// Skipped is how many seconds the player is ahead of the real clock.
	Skipped int64
	State   []byte
}

// Answer is what a call was told.
type Answer struct {
	// Call is a digest of what was asked.
	Call   []byte
	Status int
	Body   []byte
}

// Tx is a transaction, for use within [DB.Do].
type Tx struct {
	begin, commit, rollback           *sql.Stmt
	find, add, save                   *sql.Stmt
	findAnswer, addAnswer, dropAnswer *sql.Stmt

	committed func()
}

func (tx *Tx) statements() map[**sql.Stmt]string {
	return map[**sql.Stmt]string{
		&tx.begin:      "BEGIN IMMEDIATE",
		&tx.commit:     "COMMIT",
		&tx.rollback:   "ROLLBACK",
		&tx.find:       "SELECT id, opened, skipped, state FROM players WHERE token = ?",
		&tx.add:        "INSERT INTO players (token, opened, skipped, state) VALUES (?, ?, ?, ?)",
		&tx.save:       "UPDATE players SET opened = ?, skipped = ?, state = ? WHERE id = ?",
		&tx.findAnswer: "SELECT call, status, body FROM answers WHERE player = ? AND key = ? AND time > ?",
		&tx.addAnswer:  "INSERT OR REPLACE INTO answers (player, key, call, time, status, body) VALUES (?, ?, ?, ?, ?, ?)",
		&tx.dropAnswer: "DELETE FROM answers WHERE time <= ?",
	}
}

func (tx *Tx) prepare(conn *sql.Conn) (err error) {
	for statement, text := range tx.statements() {
		*statement, err = conn.PrepareContext(context.Background(), text)
		if err != nil {
			return err
		}
	}
	return nil
}

// Do runs work in one transaction, which is on the disk when Do returns nil. After an error nothing has changed.
func (db *DB) Do(work func(*Tx) error) error {
	db.mu.Lock()
	defer db.mu.Unlock()
	tx := &db.tx
	if _, err := tx.begin.Exec(); err != nil {
		return err
	}
	isOpen := true
	defer func() {
		if isOpen {
			_, _ = tx.rollback.Exec() // some failures have rolled back already
		}
	}()
	tx.committed = func() {}
	if err := work(tx); err != nil {
		return err
	}
	if _, err := tx.commit.Exec(); err != nil {
		return err
	}
	isOpen = false
	tx.committed()
	return nil
}

// OnCommit names what to do once the transaction is on the disk, and before the next begins.
func (tx *Tx) OnCommit(do func()) { tx.committed = do }

// Add keeps a new player, sets its ID, and returns its token.
func (tx *Tx) Add(p *Player) (token string, err error) {
	token = rand.Text()
	result, err := tx.add.Exec(digest(token), p.Opened, p.Skipped, string(p.State))
	if err != nil {
		return "", err
	}
	p.ID, err = result.LastInsertId()
	return token, err
}

// Find returns the player that a token names, or nil.
func (tx *Tx) Find(token string) (*Player, error) {
	var p Player
	return found(&p, tx.find.QueryRow(digest(token)).Scan(&p.ID, &p.Opened, &p.Skipped, &p.State))
}

// Save replaces a player's row.
func (tx *Tx) Save(p *Player) error {
	_, err := tx.save.Exec(p.Opened, p.Skipped, string(p.State), p.ID)
	return err
}

// FindAnswer returns the answer that is kept under a player's key, or nil.
func (tx *Tx) FindAnswer(player int64, key string) (*Answer, error) {
	var a Answer
	return found(&a, tx.findAnswer.QueryRow(player, key, expiry()).Scan(&a.Call, &a.Status, &a.Body))
}

// AddAnswer keeps an answer under a player's key.
func (tx *Tx) AddAnswer(player int64, key string, a Answer) error {
	_, err := tx.addAnswer.Exec(player, key, a.Call, time.Now().Unix(), a.Status, a.Body)
	return err
}

// DropOldAnswers frees the space of those that have expired.
func (tx *Tx) DropOldAnswers() error {
	_, err := tx.dropAnswer.Exec(expiry())
	return err
}

func expiry() int64 { return time.Now().Add(-answerLife).Unix() }

func digest(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

func found[R any](row *R, err error) (*R, error) {
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return nil, nil
	case err != nil:
		return nil, err
	}
	return row, nil
}
