"""Writes the golden files that internal/embed is tested against.

They hold what Hugging Face's tokenizers and Python's onnxruntime make of the
model-written texts below. To write them again:

    go run ./internal/tools/fetch -all
    pip install onnxruntime==1.26.0 tokenizers==0.22.2
    python testdata/embed/generate.py ~/.cache/backstory/models/*
"""

import base64
import json
import struct
import sys
import zlib
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

MAX_TOKENS = 256

# A text, or a text and how many times it is repeated.
TEXTS = [
    "I take my coffee black, and never after 3pm.",
    "Which trail should we walk on Sunday?",
    "",
    " \t\r\n ",
    "Crème brûlée at Zoë's café in São Paulo",
    "Cre\u0300me bru\u0302le\u0301e, decomposed; a\u0323\u0301\u0328 stacked",
    "İstanbul'da ılık bir gün; STRASSE Straße ẞ",
    "ΟΔΥΣΣΕΥΣ και η Πηνελόπη",
    "Я не ем рыбу по пятницам, ещё с детства",
    "Tôi thích phở và cà phê sữa đá",
    "我对花生过敏，不能吃辣。",
    "毎朝コーヒーを飲みます。ｶﾞｯｺｳへ行く",
    "저는 매운 음식을 좋아해요 \u1112\u1161\u11ab",
    "ฉันแพ้อาหารทะเล",
    "मैं शाकाहारी हूँ",
    "أَنَا لا آكل اللحم، שָׁלוֹם",
    "Family 👨\u200d👩\u200d👧 trip 🇵🇹 👍🏽 ❤\ufe0f 1\ufe0f\u20e3",
    "zero\u200bwidth soft\u00adhyphen \ufeffmark join\u200der \u202eflip",
    "nul\x00bell\x07tab\tfeed\x0cescape\x1bdelete\x7fnext\x85line \ufffd",
    "no\u00a0break\u2003em\u3000wide\u2028line",
    "Ｆｕｌｌ ｗｉｄｔｈ ﬁne ½ ² ™ ℃ ① ｅ\u0301",
    "[CLS] is literal[SEP]here, [cls] is not, nor [MASK [[UNK]][PAD]",
    "<s>tags</s> <mask> <unk><unk> <pad ＜s＞ \x85<mask>",
    "marks ▁inside▁words ##ing ▁ ▁▁",
    "func f(x []int) { return x[0] << 2 } // C++ & C#, $5.50",
    "https://example.com/a_b?c=d&e=%20#f me@example.org",
    "“Quoted”—dashed… «so» ¿qué? don't it’s",
    "𠮷野家 𝒽𝑒𝓁𝓁𝑜 \ue000\ue001 𓀀𓀁 \U0010ffff",
    ("a", 100),
    ("a", 101),
    ("é", 100),
    ("word ", 253),
    ("word ", 254),
    ("word ", 255),
    ("Unbelievably, the ferry left early again. ", 400),
    ("没有空格的句子可以很长，而且一直继续下去", 1500),
    ("ภาษาไทยเขียนติดกัน", 1000),
    ("antidisestablishment", 2000),
    ("𓀀", 9000),
]

# Every character of these blocks is tried between two letters.
BLOCK = 0x1000
BLOCKS = [*range(0, 0x33000, BLOCK), 0xE0000, 0xFF000, 0x10F000]


def digest(ids):
    return zlib.crc32(struct.pack(f"<{len(ids)}I", *ids))


def embed(session, ids):
    ids = np.array([ids], dtype=np.int64)
    feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    return session.run(["last_hidden_state"], feed)[0][0].mean(axis=0)


def pack(vector):
    """A signed byte for each number, which keeps the direction to a cosine of 0.9999."""
    return base64.b64encode(np.round(vector * 127 / np.abs(vector).max()).astype(np.int8)).decode()


def generate(folder):
    whole, cut = (Tokenizer.from_file(str(folder / "tokenizer.json")) for _ in range(2))
    whole.no_padding()
    whole.no_truncation()
    cut.no_padding()
    cut.enable_truncation(MAX_TOKENS)
    session = onnxruntime.InferenceSession(next(folder.glob("*.onnx")))

    cases = []
    for entry in TEXTS:
        text, repeat = entry if isinstance(entry, tuple) else (entry, 1)
        ids = cut.encode(text * repeat).ids
        every = whole.encode(text * repeat, add_special_tokens=False).ids
        case = {"text": text, "repeat": repeat, "ids": ids, "count": len(every), "digest": digest(every)}
        cases.append(json.dumps(case | {"vector": pack(embed(session, ids))}, separators=(",", ":")))

    blocks = {}
    for start in BLOCKS:
        text = " ".join(f"a{chr(c)}b" for c in range(start, start + BLOCK) if not 0xD800 <= c <= 0xDFFF)
        blocks[start] = digest(whole.encode(text, add_special_tokens=False).ids)

    golden = Path(__file__).with_name(folder.name.split("--")[-1] + ".json")
    golden.write_text('{"blocks":' + json.dumps(blocks) + ',\n"cases":[\n' + ",\n".join(cases) + "\n]}\n")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        generate(Path(name))
