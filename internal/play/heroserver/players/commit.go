package players

import "errors"

// maxGroup bounds how many callers the first of a transaction waits for.
const maxGroup = 64

var errAbandoned = errors.New("a call stopped part of the way through")

// group is the callers of one transaction. Those who queue together share it, and so wait for the disk once.
type group struct {
	size int
	// err is set before ended is closed.
	ended chan struct{}
	err   error
}

// Do runs work in one transaction, which is on the disk when Do returns nil. After an error it has changed nothing.
// Work that fails after a write takes the rest of its group with it, so it should find its own errors first.
func (db *DB) Do(work func(*Tx) error) error {
	joined, err := db.join(work)
	if joined == nil {
		return err
	}
	// Even work that only read must wait, as it may have read what the others wrote.
	<-joined.ended
	if joined.err != nil {
		return joined.err
	}
	return err
}

// join runs work in the open transaction or a new one, and ends that unless another caller is there to.
func (db *DB) join(work func(*Tx) error) (joined *group, err error) {
	db.waiting.Add(1)
	db.mu.Lock()
	defer db.mu.Unlock()
	db.waiting.Add(-1)
	if db.group == nil {
		if _, err := db.tx.begin.Exec(); err != nil {
			return nil, err
		}
		db.group = &group{ended: make(chan struct{})}
	}
	joined = db.group
	joined.size++
	failure := errAbandoned // if work panics
	defer func() {
		if failure != nil || db.waiting.Load() == 0 || joined.size == maxGroup {
			db.end(failure)
		}
	}()
	db.tx.isTouched = false
	err = work(&db.tx)
	failure = nil
	if db.tx.isTouched {
		failure = err
	}
	return joined, err
}

// end commits the transaction, unless there is a failure, and lets its callers go.
func (db *DB) end(failure error) {
	tx, ending := &db.tx, db.group
	if failure == nil {
		_, failure = tx.commit.Exec()
	}
	if failure != nil {
		_, _ = tx.rollback.Exec() // some failures have rolled back already
		tx.committed = nil
	}
	for _, do := range tx.committed {
		do()
	}
	db.group, tx.committed, ending.err = nil, nil, failure
	close(ending.ended)
}
