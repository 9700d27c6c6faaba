"""Sample the model's text, and pass over samples that spell a rude word by chance."""

import codecs
import re

from numpy.random import RandomState

from lab.ml.arrays import Array
from lab.ml.next_token import generate
from lab.ml.transformer import Transformer

from .novel_characters import decode

WRITTEN, TRIES = 170, 10
SEED_GAP = 100  # more than the number of draws, so that no draw repeats another

# Slurs and obscenities, in ROT13. Those of the second list are also parts of harmless words.
ANYWHERE = (
    "shpx|fuvg|phag|avtt|sntt|gjng|pyvg|zvys|cbea|fyhg|juber|ovgpu|jnax|cvff|"
    "tbanq|ergneq|vawha(?!p)"
)
WHOLE_WORDS = (
    "nany|nahf|nefr|nff|obbo|puvax|pbpx|pbba|phz|qntb|qvpx|qlxr|snt|shx|tbbx|ubzb|wnc|"
    "xvxr|arteb|cnxv|cravf|cbbs|cevpx|chffl|encr|frk|fcvp|gneq|grng|gvg|gheq|jvyyl|jbt|jbc|lvq"
)
RUDE = re.compile(
    rf"{codecs.decode(ANYWHERE, 'rot13')}|\b({codecs.decode(WHOLE_WORDS, 'rot13')})s?\b"
)


def polite_sample(model: Transformer, start: Array, temperature: float, seed: int) -> str:
    """The text that follows the start. The tries are limited, as a prompt may force a word."""
    for attempt in range(TRIES):
        rng = RandomState(seed + attempt * SEED_GAP)
        new = decode(generate(model, start, WRITTEN, temperature, rng))
        if not RUDE.search(decode(start) + new, len(start)):
            break
    return new
