package chunk

// The smaller side of a cut, as a share of a full chunk.
const (
	goodShare  = 1.0 / 3
	leastShare = 1.0 / 6 // accepted to start at a heading or to keep a sentence whole
)

// divide appends atoms to groups, cut into runs that each fit a chunk. A run
// that already fits is still cut at a heading with enough text on both sides.
func (s *splitter) divide(groups [][]atom, atoms []atom) [][]atom {
	if len(atoms) == 0 {
		return groups
	}
	at, grade := s.bestCut(atoms)
	if at == 0 || s.load(atoms) <= 1 && grade < beforeSubheading {
		return append(groups, atoms)
	}
	return s.divide(s.divide(groups, atoms[:at]), atoms[at:])
}

// bestCut returns the index of the atom that should start a chunk, or 0 if there
// is only one atom.
func (s *splitter) bestCut(atoms []atom) (at int, grade boundary) {
	var bestHash uint64
	var bestShare float64
	for i := 1; i < len(atoms); i++ {
		if atoms[i].before < grade {
			continue
		}
		share := min(s.load(atoms[:i]), s.load(atoms[i:]))
		g := gradeCut(atoms[i].before, share)
		if g < grade {
			continue
		}
		var hash uint64
		if g > lopsided {
			hash = hashAt(s.text, atoms[i].start)
		}
		if at == 0 || g > grade || hash > bestHash || hash == bestHash && share > bestShare {
			at, grade, bestHash, bestShare = i, g, hash, share
		}
	}
	return at, grade
}

// gradeCut lowers a boundary's rank when cutting there leaves a small chunk.
func gradeCut(b boundary, share float64) boundary {
	switch {
	case share >= goodShare, share >= leastShare && b >= beforeSubheading:
		return b
	case share >= leastShare && b >= afterSentence:
		return unevenSentence
	default:
		return min(b, lopsided)
	}
}

// load is the share of a chunk that atoms would fill.
func (s *splitter) load(atoms []atom) float64 {
	first, last := &atoms[0], &atoms[len(atoms)-1]
	return max(float64(last.tokensAfter-first.tokensBefore)/float64(s.maxTokens), float64(last.end-first.start)/MaxBytes)
}

// hashAt mixes the bytes that start at offset. It must not change between runs
// or releases, or every revisited page would be embedded afresh.
func hashAt(text string, offset int) uint64 {
	const reach = 32
	var hash uint64
	for i := offset; i < min(offset+reach, len(text)); i++ {
		hash = (hash ^ uint64(text[i])) * 0x9E3779B97F4A7C15
		hash ^= hash >> 29
	}
	return hash
}
