"""What the benchmarks share: question sets, scoring and the printed result."""

import csv
import re
from dataclasses import dataclass
from pathlib import Path

import jiwer
from whisper_normalizer.english import EnglishTextNormalizer

normalise = EnglishTextNormalizer()


@dataclass(frozen=True)
class Question:
    text: str
    answers: list[str]

    def is_answered_by(self, reply):
        pattern = "|".join(map(re.escape, self.answers))
        return bool(re.search(rf"\b({pattern})\b", reply, re.IGNORECASE))


def read_table(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def questions(name, tuning):
    path = Path(__file__).with_name("data") / f"{name}{'-tuning' if tuning else ''}.tsv"
    return [Question(row["question"], row["answers"].split("|")) for row in read_table(path)]


def word_error(references, heard):
    """In percent."""
    return 100 * jiwer.wer([*map(normalise, references)], [*map(normalise, heard)])


def result(measure, figure, met=None):
    verdict = {True: "met", False: "MISSED", None: ""}[None if met is None else bool(met)]
    print(f"{measure:58} {figure:62} {verdict}".rstrip(), flush=True)
