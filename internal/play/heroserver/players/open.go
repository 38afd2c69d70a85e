// Package players keeps the heroes' players, and the answers that they may ask for again, in SQLite.
package players

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	_ "modernc.org/sqlite" // the driver

	"github.com/rulesheet/rulesheet/internal/base/message"
)

// The stored format. A file's header has both numbers.
const (
	applicationID = 0x52554c45 // "RULE"
	version       = 1
)

const schema = `
CREATE TABLE players (
	id      INTEGER PRIMARY KEY,
	token   BLOB NOT NULL UNIQUE, -- its SHA-256
	opened  INTEGER NOT NULL,     -- the Unix time that the state's clock counts from
	skipped INTEGER NOT NULL,     -- seconds that the player is ahead of the real clock
	state   TEXT NOT NULL         -- the engine's, as JSON
) STRICT;
CREATE TABLE answers (
	player  INTEGER NOT NULL,     -- 0 for a call that creates one
	key     TEXT NOT NULL,        -- a digest of it, in hexadecimal
	call    BLOB NOT NULL,        -- the SHA-256 of its name and arguments
	time    INTEGER NOT NULL,
	status  INTEGER NOT NULL,
	body    BLOB NOT NULL,        -- encrypted under the key
	UNIQUE (player, key)
) STRICT;`

// Settings put each transaction on the disk before it ends.
const Settings = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"

// DB is a database of players. It is safe for concurrent use.
type DB struct {
	// mu queues the callers, of which SQLite serves one at a time, and waiting counts those in the queue.
	mu      sync.Mutex
	waiting atomic.Int64
	// group is nil between transactions.
	group *group
	pool  *sql.DB
	// conn is held throughout, since a database in memory ends with its connection.
	conn *sql.Conn
	tx   Tx
}

// Open opens or creates a file, or with "" a database in memory. A file of any other kind is left as it is.
func Open(path string) (*DB, error) {
	source := ":memory:"
	if path != "" {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		if err := checkFile(path); err != nil {
			return nil, err
		}
		source = (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/")}).String()
	}
	pool, err := sql.Open("sqlite", source)
	if err != nil {
		return nil, err
	}
	db := &DB{pool: pool}
	if err := db.connect(); err != nil {
		_ = db.Close()
		return nil, message.Error("the players in {path} cannot be read: {cause}", path, err)
	}
	return db, nil
}

// checkFile reads the header itself, since SQLite may write to a database merely to open it.
func checkFile(path string) error {
	notOurs := message.Error("{path} is not a database of players, so it is left as it is; give --db another file", path)
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return notOurs
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	const idAt = 68
	header, err := io.ReadAll(io.LimitReader(file, idAt+4))
	if err != nil || len(header) == 0 {
		return err
	}
	id := binary.BigEndian.AppendUint32(nil, applicationID)
	if len(header) < idAt || !bytes.HasPrefix(header, []byte("SQLite format 3\x00")) || !bytes.Equal(header[idAt:], id) {
		return notOurs
	}
	return nil
}

func (db *DB) connect() (err error) {
	ctx := context.Background()
	db.conn, err = db.pool.Conn(ctx)
	if err != nil {
		return err
	}
	// Another program may be reading the file, or making a copy of it.
	if _, err := db.conn.ExecContext(ctx, "PRAGMA busy_timeout = 5000"); err != nil {
		return err
	}
	var found int
	if err := db.conn.QueryRowContext(ctx, "PRAGMA user_version").Scan(&found); err != nil {
		return err
	}
	setup := Settings
	switch {
	case found > version:
		return message.Error("the file is of version {found}, and this release reads up to {version}; use a newer one", found, version)
	case found == 0:
		// This comes before the change to a log, so that the header in the file itself is marked.
		const create = "BEGIN IMMEDIATE; PRAGMA application_id = %d; PRAGMA user_version = %d; %s COMMIT; %s"
		setup = fmt.Sprintf(create, applicationID, version, schema, Settings)
	}
	if _, err := db.conn.ExecContext(ctx, setup); err != nil {
		return err
	}
	return db.tx.prepare(db.conn)
}

// Close commits the transaction in progress. Later ones fail.
func (db *DB) Close() error {
	db.mu.Lock()
	defer db.mu.Unlock()
	if db.group != nil {
		db.end(nil)
	}
	var err error
	for statement := range db.tx.statements() {
		if *statement != nil {
			err = errors.Join(err, (*statement).Close())
		}
	}
	if db.conn != nil {
		err = errors.Join(err, db.conn.Close())
	}
	return errors.Join(err, db.pool.Close())
}
