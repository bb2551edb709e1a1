// Package plain turns a file, however it was compressed and encoded, into UTF-8 text.
package plain

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

const (
	// A compressed stream may give freeExpansion bytes, and maxExpansion more for each byte of its own.
	// Real catalogues expand about five times.
	maxExpansion  = 500
	freeExpansion = 64 << 20
	// maxWindow admits what `zstd --long` writes.
	maxWindow = 128 << 20
	// maxLayers admits a compressed file that a web server compressed again.
	maxLayers = 2
	// headLength is enough of a file to tell its compression and encoding.
	headLength = 64
)

var errCutOff = errors.New("the compressed data is cut off")

// ErrStore reports a record store. It is zstd too, but reading it as a source would bring its retired records back.
var ErrStore = errors.New("this is a record store, not a source; " +
	"to restore it, copy it to store/records.zst in the state folder and name no source")

// Reader gives the text of a file. Closing it leaves the file open.
type Reader struct {
	io.Reader
	release []func()
}

// Open tells gzip, zstd and the text's encoding from the first bytes of file.
func Open(file io.Reader) (*Reader, error) {
	stored := &counter{Reader: file}
	text := &Reader{}
	content := bufio.NewReader(stored)
	for layer := 0; ; layer++ {
		head, err := content.Peek(headLength)
		if err != nil && !errors.Is(err, io.EOF) {
			text.Close()
			return nil, err
		}
		if isStore(head) {
			text.Close()
			return nil, ErrStore
		}
		if layer == maxLayers || !isGzip(head) && !isZstd(head) {
			text.Reader = decode(content, head)
			return text, nil
		}
		inflated, err := text.inflate(content, head)
		if err != nil {
			text.Close()
			return nil, describe(err)
		}
		content = bufio.NewReader(&expansion{inflated: counter{Reader: inflated}, stored: stored})
	}
}

// ReadAll returns the whole text of file, unless it has more than limit bytes.
func ReadAll(file io.Reader, limit int) ([]byte, error) {
	text, err := Open(file)
	if err != nil {
		return nil, err
	}
	defer text.Close()
	whole, err := io.ReadAll(io.LimitReader(text, int64(limit)+1))
	if len(whole) > limit {
		return nil, fmt.Errorf("larger than the limit of %d MiB", limit>>20)
	}
	return whole, err
}

// Close frees the decompressors.
func (r *Reader) Close() {
	for _, release := range r.release {
		release()
	}
}

func (r *Reader) inflate(content io.Reader, head []byte) (io.Reader, error) {
	if isGzip(head) {
		return gzip.NewReader(content)
	}
	decoder, err := zstd.NewReader(content, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return nil, err
	}
	r.release = append(r.release, decoder.Close)
	return decoder, nil
}

func isGzip(head []byte) bool { return bytes.HasPrefix(head, []byte{0x1f, 0x8b}) }

// isZstd also knows a skippable frame, with which a stream may begin.
func isZstd(head []byte) bool {
	return bytes.HasPrefix(head, []byte{0x28, 0xb5, 0x2f, 0xfd}) ||
		len(head) >= 4 && head[0]&0xf0 == 0x50 && bytes.HasPrefix(head[1:], []byte{0x2a, 0x4d, 0x18})
}

func isStore(head []byte) bool {
	const frameHeadSize = 8
	return isZstd(head) && bytes.HasPrefix(head[min(len(head), frameHeadSize):], []byte("errdex store"))
}

func describe(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return errCutOff
	}
	return fmt.Errorf("cannot decompress: %w", err)
}

type counter struct {
	io.Reader
	bytes int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.bytes += int64(n)
	return n, err
}

// expansion stops a stream that grows out of all proportion to its file.
type expansion struct {
	inflated counter
	stored   *counter
	// err repeats, since a buffered reader hands an error to a look ahead and then forgets it.
	err error
}

func (e *expansion) Read(p []byte) (n int, _ error) {
	if e.err != nil {
		return 0, e.err
	}
	n, e.err = e.inflated.Read(p)
	switch {
	case e.inflated.bytes > freeExpansion+maxExpansion*e.stored.bytes:
		e.err = fmt.Errorf("the compressed data expands past the limit of %d times its size", maxExpansion)
	case e.err != nil && !errors.Is(e.err, io.EOF):
		e.err = describe(e.err)
	}
	return n, e.err
}
