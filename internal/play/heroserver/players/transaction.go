package players

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"errors"
)

// Player is a row of the database.
type Player struct {
	ID int64
	// Opened is the Unix time that the state's clock counts from.
	Opened int64
	// Skipped is how many seconds the player is ahead of the real clock.
	Skipped int64
	State   []byte
}

// Tx is a transaction, for use within [DB.Do].
type Tx struct {
	begin, commit, rollback           *sql.Stmt
	find, add, save                   *sql.Stmt
	findAnswer, addAnswer, dropAnswer *sql.Stmt

	committed []func()
	// isTouched is whether the present work has added to the transaction, or met a failure that may have ended it.
	isTouched bool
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

// OnCommit names something to do once the transaction is on the disk, and before the next begins.
func (tx *Tx) OnCommit(do func()) { tx.committed, tx.isTouched = append(tx.committed, do), true }

// write runs a statement that changes the database.
func (tx *Tx) write(statement *sql.Stmt, args ...any) (sql.Result, error) {
	tx.isTouched = true
	return statement.Exec(args...)
}

// Add keeps a new player, sets its ID, and returns its token.
func (tx *Tx) Add(p *Player) (token string, err error) {
	token = rand.Text()
	result, err := tx.write(tx.add, digest(token), p.Opened, p.Skipped, string(p.State))
	if err != nil {
		return "", err
	}
	p.ID, err = result.LastInsertId()
	return token, err
}

// Find returns the player that a token names, or nil.
func (tx *Tx) Find(token string) (*Player, error) {
	var p Player
	if ok, err := tx.scan(tx.find.QueryRow(digest(token)), &p.ID, &p.Opened, &p.Skipped, &p.State); !ok {
		return nil, err
	}
	return &p, nil
}

// Save replaces a player's row.
func (tx *Tx) Save(p *Player) error {
	_, err := tx.write(tx.save, p.Opened, p.Skipped, string(p.State), p.ID)
	return err
}

func digest(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

// scan reads a row, and reports whether there was one.
func (tx *Tx) scan(row *sql.Row, into ...any) (bool, error) {
	err := row.Scan(into...)
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	tx.isTouched = tx.isTouched || err != nil
	return err == nil, err
}
