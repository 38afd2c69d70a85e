package players

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/hex"
	"time"
)

// answerLife is how long an answer can be asked for again.
const answerLife = 24 * time.Hour

// Answer is what a call was told.
type Answer struct {
	// Call is a digest of what was asked.
	Call   []byte
	Status int
	Body   []byte
}

// FindAnswer returns the answer that is kept under a player's key, or nil.
func (tx *Tx) FindAnswer(player int64, key string) (*Answer, error) {
	var a Answer
	row := tx.findAnswer.QueryRow(player, storedKey(key), expiry())
	if ok, err := tx.scan(row, &a.Call, &a.Status, &a.Body); !ok {
		return nil, err
	}
	var err error
	a.Body, err = cipherOf(key).Open(nil, nil, a.Body, nil)
	return &a, err
}

// AddAnswer keeps an answer under a player's key. Without that key it cannot be read, since it may hold a token.
func (tx *Tx) AddAnswer(player int64, key string, a Answer) error {
	body := cipherOf(key).Seal(nil, nil, a.Body, nil)
	_, err := tx.write(tx.addAnswer, player, storedKey(key), a.Call, time.Now().Unix(), a.Status, body)
	return err
}

// DropOldAnswers frees the space of those that have expired.
func (tx *Tx) DropOldAnswers() error {
	_, err := tx.write(tx.dropAnswer, expiry())
	return err
}

func expiry() int64 { return time.Now().Add(-answerLife).Unix() }

func storedKey(key string) string { return hex.EncodeToString(digest("name:" + key)) }

func cipherOf(key string) cipher.AEAD {
	block, _ := aes.NewCipher(digest("seal:" + key)) // a digest has a length that AES takes
	aead, _ := cipher.NewGCMWithRandomNonce(block)
	return aead
}
