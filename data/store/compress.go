package store

import (
	"bytes"

	"github.com/klauspost/compress/zstd"
)

const (
	// A store of at least sampleBytes gets a dictionary, made from its first records. That saves a third of its size.
	sampleBytes     = 1 << 20
	dictionaryBytes = 96 << 10
	// maxSampledBytes keeps a line of the sample within one zstd block.
	maxSampledBytes = 32 << 10
	// maxFrameBytes is far above the largest record, and keeps a damaged frame from filling memory.
	maxFrameBytes = 64 << 20
)

// newDictionary returns nil if the sample is too odd to give one; the store then does without.
func newDictionary(sample [][]byte) (dictionary []byte) {
	// BuildDict panics on some samples, where it should fail.
	defer func() {
		if recover() != nil {
			dictionary = nil
		}
	}()
	var history []byte
	for i := 0; i < len(sample) && len(history) < dictionaryBytes; i += 8 {
		history = append(history, sample[i]...)
	}
	var others [][]byte
	for i, line := range sample {
		if i%8 != 0 {
			others = append(others, line[:min(len(line), maxSampledBytes)])
		}
	}
	dictionary, err := zstd.BuildDict(zstd.BuildDictOptions{
		ID: 1 << 15, History: history[:min(len(history), dictionaryBytes)], Contents: others,
		Offsets: [3]int{1, 4, 8}, Level: zstd.SpeedFastest,
	})
	if err != nil {
		return nil
	}
	// Nothing is written with a dictionary that does not read back.
	encoder, err := newEncoder(dictionary)
	if err != nil {
		return nil
	}
	decoder, err := newDecoder(dictionary)
	if err != nil {
		return nil
	}
	defer decoder.Close()
	if line, err := decoder.DecodeAll(encoder.EncodeAll(sample[0], nil), nil); err != nil || !bytes.Equal(line, sample[0]) {
		return nil
	}
	return dictionary
}

func newEncoder(dictionary []byte) (*zstd.Encoder, error) {
	options := []zstd.EOption{zstd.WithEncoderLevel(zstd.SpeedFastest)}
	if len(dictionary) > 0 {
		options = append(options, zstd.WithEncoderDict(dictionary))
	}
	return zstd.NewWriter(nil, options...)
}

func newDecoder(dictionary []byte) (*zstd.Decoder, error) {
	options := []zstd.DOption{zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(maxFrameBytes)}
	if len(dictionary) > 0 {
		options = append(options, zstd.WithDecoderDicts(dictionary))
	}
	return zstd.NewReader(nil, options...)
}
