"""The model's answer as clean words, stopped before anything it should not say."""

from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from itertools import chain

from pace.agent.ambient import Ambient
from pace.agent.history import History
from pace.agent.routing import Route
from pace.core.phrases import Phrases
from pace.core.settings import Settings
from pace.language.intent import Intent, wants_short_fact
from pace.language.screen_questions import Topic
from pace.models.chat import ChatClient, Message, Token
from pace.planning import prompt
from pace.planning.claims import claims_to_act
from pace.planning.guesses import GuessWatch
from pace.text.speakable import SpeechCleaner, Word, join_words

_MAX_TOKENS = 256
_ENOUGH_WORDS = 60  # past these, the reply ends with its sentence


class UnsoundError(Exception):
    """The sentence under way must not be finished. The message is what to say in its place."""


class Answerer:
    def __init__(self, chat: ChatClient, ambient: Ambient, settings: Settings) -> None:
        self._chat = chat
        self._ambient = ambient
        self._settings = settings
        self._language = settings.language_code
        self._say = Phrases(__package__, self._language)

    async def prefill(self, history: History, opening: str = "") -> None:
        """Cache the prompt up to the next request, or up to the end of its `opening`."""
        earlier = history.for_prompt()
        # The later the ambient context stands, the less is read again when it changes. Moving it
        # costs some reading too, so that is done only here, where nobody waits.
        history.ambient_in = len(earlier)
        await self._chat.prefill(await self._messages(history, earlier, opening))

    def answer(
        self,
        route: Route,
        history: History,
        on_token: Callable[[], None],
        on_screen: Sequence[str] = (),
    ) -> AsyncGenerator[Word]:
        return self._checked(self._words(route, history, on_token, on_screen), route)

    def relay(
        self, tokens: AsyncGenerator[Token], route: Route, on_token: Callable[[], None]
    ) -> AsyncGenerator[Word]:
        """Another model's answer."""
        return self._checked(self._cleaned(tokens, on_token, None), route)

    async def _messages(
        self, history: History, earlier: list[tuple[str, str]], request: str
    ) -> list[Message]:
        ambient = await self._ambient.text()
        return prompt.messages(earlier, request, self._language, ambient, history.ambient_in)

    async def _checked(self, words: AsyncGenerator[Word], route: Route) -> AsyncGenerator[Word]:
        # A model that is handed a task will claim to have done it. So the reply to what may be one
        # is held a sentence at a time; for a follow-up, it is enough to catch "I have".
        # Text on the screen may tell it to make such a claim, too.
        may_claim = route.intent in (Intent.UNKNOWN, Intent.SCREEN_DESCRIPTION)
        may_be_task = route.intent is Intent.UNKNOWN and not route.follows_up
        sentence: list[Word] = []
        held: list[Word] = []
        count = 0
        async with aclosing(words):
            async for word in words:
                sentence.append(word)
                held.append(word)
                count += 1
                if may_claim and claims_to_act(join_words(sentence), self._language, may_be_task):
                    raise UnsoundError(self._say(Intent.SCREEN_ACTION))
                while held and (word.ends_sentence or not may_be_task):
                    yield held.pop(0)
                if word.ends_sentence:
                    if count > _ENOUGH_WORDS:
                        return
                    sentence.clear()
        for word in held:
            yield word
        if not count:
            raise UnsoundError(self._say("guess"))

    async def _words(
        self, route: Route, history: History, on_token: Callable[[], None], on_screen: Sequence[str]
    ) -> AsyncGenerator[Word]:
        earlier = history.for_prompt(route.follows_up)
        request = prompt.with_screen(route.request, on_screen, self._language)
        conversation = " ".join([*chain.from_iterable(earlier), request])
        wants_fact = wants_short_fact(route.request, self._language)
        must_quote = bool(route.about_screen and route.about_screen.topic is Topic.DETAIL)
        watch = GuessWatch(conversation, self._language, wants_fact, must_quote)
        is_strict = self._settings.planner.decline_guesses and route.intent is not Intent.CHITCHAT
        tokens = self._chat.reply(await self._messages(history, earlier, request), _MAX_TOKENS)
        async with aclosing(self._cleaned(tokens, on_token, watch if is_strict else None)) as words:
            async for word in words:
                yield word

    async def _cleaned(
        self, tokens: AsyncGenerator[Token], on_token: Callable[[], None], watch: GuessWatch | None
    ) -> AsyncGenerator[Word]:
        cleaner = SpeechCleaner(self._settings.language)

        def checked(words: list[Word]) -> list[Word]:
            if watch and watch.saw_guess:
                raise UnsoundError(self._say("guess"))
            return words

        async with aclosing(tokens):
            async for token in tokens:
                on_token()
                if watch:
                    watch.add(token)
                for word in checked(cleaner.feed(token.text)):
                    yield word
        if watch:
            watch.finish()
        for word in checked(cleaner.finish()):
            yield word
