"""The ways to read a clause as a text for a field. The text is always the user's own words."""

from collections.abc import Iterator

from pace.agent.acting.wording import QUOTED, Wording


def entries(clause: str, words: Wording) -> Iterator[tuple[str, list[str]]]:
    """The words that would name the field, and what the text could then be."""
    if quote := QUOTED.search(clause):
        yield clause.replace(quote[0], " "), [quote[1]]
        return
    verb = words["writes"].match(clause)
    for link in reversed(list(words["into"].finditer(clause, verb.end() if verb else 0))):
        if text := clause[verb.end() if verb else 0 : link.start()].strip(" ,:"):
            # The first word may be a verb that is not in the list.
            texts = [text] if verb else [text.partition(" ")[2], text]
            if verb or not words.opening(text, "head"):
                yield clause[link.end() :], list(filter(None, texts))
    for link in words["becomes"].finditer(clause, 1):
        if text := clause[link.end() :].strip(" ,:"):
            yield clause[: link.start()], [text]
    if words.opening(clause, "verb"):  # "make the quantity 3"
        field, _, last = clause.rpartition(" ")
        if last[:1].isupper() or any(map(str.isdigit, words.vocabulary.words(last))):
            yield field, [last]
    lead = words.opening(clause, "head")
    count, _, field = clause.removeprefix(lead).partition(" ")  # "give me 2 columns"
    if field and "".join(words.vocabulary.words(count)).isdecimal():
        yield field, [count]
