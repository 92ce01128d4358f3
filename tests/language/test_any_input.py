"""What holds whatever is said, and in whatever language."""

import re
import tomllib

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from pace.core.phrases import LANGUAGES
from pace.language.grammar import Grammar
from pace.language.intent import Intent, classify, is_follow_up, refers_to_screen
from pace.language.lexicon import data_files, lexicon_for
from pace.language.replies import after_retraction, yes_or_no
from pace.language.sources import missing_source

GRAMMARS = {language: Grammar(language) for language in (*LANGUAGES, "ja")}
PIECES = ["click", "no", "wait", "what's", "my", "the", "please", "yes", "Save", ",", ".", "?", "'"]
texts = st.text() | st.lists(st.sampled_from(PIECES)).map(" ".join)


@given(texts, st.sampled_from(list(GRAMMARS)))
@example("no, wait, please " * 600, "en")
@example("click " + "." * 10_000 + " a", "en")
def test_every_text_gets_a_verdict(text, language):
    assert classify(text, language).reason
    assert after_retraction(text, language) in text
    for decide in (is_follow_up, refers_to_screen, missing_source, yes_or_no):
        decide(text, language)
    if command := GRAMMARS[language].match(text):
        assert all(value != "" for call in command.calls for value in call.arguments.values())


@given(
    st.sampled_from(["", "Hi! ", "hey pace could you please ", "Thanks. Now ", "I need you to "]),
    st.sampled_from(["set a timer", "email my boss today", "play some jazz", "book a table"]),
    st.sampled_from(["", "?", ", please.", ", thank you"]),
)
def test_a_task_stays_a_task_however_politely_put(lead_in, task, ending):
    text = lead_in + task + ending
    assert classify(text, "en").intent == Intent.SCREEN_ACTION
    assert missing_source(text, "en") is None


@pytest.mark.parametrize("language", LANGUAGES)
def test_phrase_lists_compile_and_name_only_lists_that_exist(language):
    tables = [tomllib.loads(f.read_text("utf-8"))["phrases"] for f in data_files(language, ".toml")]
    names = {name for table in tables for name in table}
    for table in tables:
        for name, phrases in table.items():
            assert set(re.findall(r"<(\w+)>", phrases)) <= names
            assert lexicon_for(language).pattern(name)
