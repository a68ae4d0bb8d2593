"""The program that a `Worker` starts: one pickled job in, and its result or refusal out."""

import pickle
import sys

from wishkey.refusal import Refusal

if __name__ == "__main__":
    job = pickle.loads(sys.stdin.buffer.read())
    try:
        outcome = job()
    except Refusal as refusal:
        outcome = refusal
    pickle.dump(outcome, sys.stdout.buffer)
