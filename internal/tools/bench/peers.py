"""The peers that run in Python: onnxruntime, SQLite's FTS5 with sqlite-vec, and FAISS.

Arguments: weights, tokenizer, token limit, threads. Each input line is a list of
a function's name and its arguments, and each output line is what it returned.
"""

import functools
import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import apsw
import faiss
import numpy as np
import onnxruntime
import sqlite_vec
from tokenizers import Tokenizer

DIMS, RESULTS, CANDIDATES = 384, 10, 100

weights, tokenizer_file, max_tokens, threads = sys.argv[1:]
tokenizer = Tokenizer.from_file(tokenizer_file)
tokenizer.enable_truncation(int(max_tokens))
tokenizer.enable_padding()
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = int(threads)
options.inter_op_num_threads = 1
options.add_session_config_entry("session.intra_op.allow_spinning", "0")
session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
faiss.omp_set_num_threads(int(threads))


def embed(texts: list[str]) -> np.ndarray:
    encoded = tokenizer.encode_batch(texts)
    ids = np.array([e.ids for e in encoded], dtype=np.int64)
    mask = np.array([e.attention_mask for e in encoded], dtype=np.int64)
    feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
    states = session.run(["last_hidden_state"], feed)[0]
    sums = (mask[:, None, :].astype(np.float32) @ states)[:, 0]
    return sums / np.linalg.norm(sums, axis=1, keepdims=True)


def embed_all(texts: list[str], batch: int) -> dict[str, object]:
    start = time.perf_counter_ns()
    vectors = [embed(texts[i : i + batch]) for i in range(0, len(texts), batch)]
    return {"took": time.perf_counter_ns() - start, "vectors": np.vstack(vectors).tolist()}


def source_score(chunk_scores: list[float]) -> float:
    """Takes a source's scores, best first, and weighs them as the host does."""
    return 0.9 * chunk_scores[0] + 0.1 * chunk_scores[min(1, len(chunk_scores) - 1)]


class Library:
    """A cached library's chunks, in SQLite and in FAISS."""

    def __init__(self, folder: Path) -> None:
        chunks = [json.loads(line) for line in (folder / "chunks.jsonl").open()]
        vectors = np.fromfile(folder / "vectors.f32", dtype="<f4").reshape(-1, DIMS)
        self.sources = [chunk["source"] for chunk in chunks]
        self.flat = faiss.IndexFlatIP(DIMS)
        self.flat.add(vectors)
        self.db = apsw.Connection(str(folder / "peers.sqlite"))
        self.db.enable_load_extension(True)
        self.db.load_extension(sqlite_vec.loadable_path())
        self.db.execute("pragma mmap_size = 1000000000").fetchall()
        if not self.db.table_exists(None, "words"):
            with self.db:
                self.db.execute("create virtual table words using fts5(text, tokenize = 'porter unicode61')")
                self.db.execute(f"create virtual table vectors using vec0(embedding float[{DIMS}])")
                self.db.executemany("insert into words (rowid, text) values (?, ?)", enumerate(c["text"] for c in chunks))
                self.db.executemany("insert into vectors (rowid, embedding) values (?, ?)", enumerate(v.tobytes() for v in vectors))
                self.db.execute("insert into words (words) values ('optimize')")

    def matches(self, words: list[str], limit: int) -> dict[int, float]:
        query = " OR ".join(f'"{word}"' for word in words)
        return dict(self.db.execute("select rowid, -rank from words where words match ? order by rank limit ?", (query, limit)))

    def texts(self, rows: list[int]) -> list[str]:
        return [self.db.execute("select text from words where rowid = ?", (row,)).get for row in rows]

    def keyword(self, words: list[str]) -> list[str]:
        return self.texts(list(self.matches(words, RESULTS)))

    def hybrid(self, query: str, words: list[str]) -> list[str]:
        nearest = "select rowid, distance from vectors where embedding match ? and k = ?"
        # Between unit vectors the distance gives the cosine, and is sqlite-vec's faster metric.
        cosines = {row: 1 - d * d / 2 for row, d in self.db.execute(nearest, (embed([query]).tobytes(), CANDIDATES))}
        matches = self.matches(words, CANDIDATES)
        best = max(matches.values(), default=1)
        fused = {row: 0.5 * cosines.get(row, 0) + 0.5 * matches.get(row, 0) / best for row in cosines.keys() | matches.keys()}
        by_source = defaultdict(list)
        for row in sorted(fused, key=fused.get, reverse=True):
            by_source[self.sources[row]].append(row)
        ranked = sorted(by_source.values(), key=lambda rows: -source_score([fused[row] for row in rows]))
        return self.texts([row for rows in ranked[:RESULTS] for row in rows[:3]])


@functools.cache
def library_in(folder: str) -> Library:
    return Library(Path(folder))


def timed(work: Callable[..., object], *arguments: list) -> list[int]:
    times = []
    for row in zip(*arguments):
        start = time.perf_counter_ns()
        work(*row)
        times.append(time.perf_counter_ns() - start)
    return times


def search(folder: str, queries: list[str], words: list[list[str]]) -> dict[str, list[int]]:
    library = library_in(folder)
    return {
        "FTS5 and sqlite-vec": timed(library.hybrid, queries, words),
        "FTS5 alone": timed(library.keyword, words),
        "FAISS": timed(lambda query: library.flat.search(embed([query]), RESULTS), queries),
    }


def search_vectors(folder: str, queries: list[str]) -> list[int]:
    flat = library_in(folder).flat
    return timed(lambda vector: flat.search(vector, RESULTS), [embed([query]) for query in queries])


def nearest_sources(folder: str, queries: list[str]) -> list[list[str]]:
    library, results = library_in(folder), []
    for query in queries:
        cosines, rows = library.flat.search(embed([query]), library.flat.ntotal)
        by_source = defaultdict(list)
        for cosine, row in zip(cosines[0].tolist(), rows[0].tolist()):
            by_source[library.sources[row]].append(cosine)
        results.append(sorted(by_source, key=lambda source: -source_score(by_source[source]))[:RESULTS])
    return results


for line in sys.stdin:
    name, *arguments = json.loads(line)
    print(json.dumps(globals()[name](*arguments)), flush=True)
