"""Embeds the way a Python program would, and times it for embedbench.

Arguments: weights, tokenizer, token limit, threads. Each input line is
{"texts": [...], "batch": n}; each output line has the seconds that took, and
the vectors.
"""

import json
import sys
import time

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

weights, tokenizer_file, max_tokens, threads = sys.argv[1:]
tokenizer = Tokenizer.from_file(tokenizer_file)
tokenizer.enable_truncation(int(max_tokens))
tokenizer.enable_padding()
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = int(threads)
options.inter_op_num_threads = 1
options.add_session_config_entry("session.intra_op.allow_spinning", "0")
session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])


def embed(texts):
    encoded = tokenizer.encode_batch(texts)
    ids = np.array([e.ids for e in encoded], dtype=np.int64)
    mask = np.array([e.attention_mask for e in encoded], dtype=np.int64)
    feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
    states = session.run(["last_hidden_state"], feed)[0]
    sums = (mask[:, None, :].astype(np.float32) @ states)[:, 0]
    return sums / np.linalg.norm(sums, axis=1, keepdims=True)


for line in sys.stdin:
    job = json.loads(line)
    texts, batch = job["texts"], job["batch"]
    start = time.perf_counter()
    vectors = [embed(texts[i : i + batch]) for i in range(0, len(texts), batch)]
    seconds = time.perf_counter() - start
    print(json.dumps({"seconds": seconds, "vectors": np.vstack(vectors).tolist()}), flush=True)
