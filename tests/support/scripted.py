"""A whole assistant on scripted engines and devices. Everything between them is the real thing."""

import asyncio
import re
import threading
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime
from math import log
from types import SimpleNamespace

import numpy as np

from pace.app.assembly import Parts, wired
from pace.core.events import Events, State, StateChanged, TurnEnded
from pace.core.settings import Settings
from pace.core.worker import Worker
from pace.speech.audio import Decoded, Segment
from pace.speech.microphone import Microphone
from pace.speech.recording import FRAME
from pace.speech.speaker import Speaker
from pace.turn.conversation import Conversation
from pace.turn.listening import Listener
from pace.turn.reply import Output
from tests.support.fake_desktop import FakeAccessibility, FakeDisplay, window
from tests.support.fake_input import FakeInput
from tests.support.fake_sight import FakeOcr, FakeVision, NoEmbedder
from tests.support.fake_system import FakeSystem

NOW = datetime(2031, 3, 14, 15, 9, tzinfo=UTC)
_WAVE = np.resize(np.float32([1, -1]), FRAME)
_SAMPLES_PER_WORD = 4000


class Words:
    """Stands for speech: each word is a level of its own, from which it can be read back."""

    def __init__(self):
        self._words = []

    def level(self, word):
        self._words.append(word)
        return 0.1 + (len(self._words) - 1) / 1000

    def read(self, audio):
        levels = dict.fromkeys(np.abs(audio[np.abs(audio) > 0.05]).tolist())
        return " ".join(self._words[round(1000 * (level - 0.1))] for level in levels)


class FakeWhisper:
    def __init__(self, words):
        self._words = words
        self.confidence = 0.9
        self.language = "en"
        self.heard_slowly = []

    def encode(self, audio):
        return audio

    def decode(self, states, language, guess="", openers=()):
        return Decoded(self._words.read(states), self.confidence, self.confidence / 2)

    def languages(self, states):
        return {"en": 0.01} | {self.language: 0.99}

    def transcribe(self, audio, language):
        self.heard_slowly.append(self._words.read(audio))
        return [Segment(0, 1, self.heard_slowly[-1])]


class FakeModel:
    """Replies by the request. In a reply, a word with ~ before it is an unlikely one."""

    def __init__(self):
        self.replies = {}
        self.prompts = []  # of the requests for a reply
        self.reply = ""  # to any other request
        self.cached = []  # the prompts that were only to be cached

    @property
    def read(self):
        return [prompt[-1] for prompt in self.cached]

    def complete(self, request, on_chunk):
        messages = [each["content"] for each in request["messages"]]
        if request["max_tokens"] == 1:
            self.cached.append(messages)
            return
        self.prompts.append(messages)
        reply = self.replies.get(messages[-1], self.reply)
        if isinstance(reply, dict):
            on_chunk(reply)
            return
        for token in re.findall(r"\s*\S+", reply):
            scores = {"content": [{"logprob": log(0.05 if "~" in token else 0.95)}]}
            delta = {"content": token.replace("~", "")}
            if on_chunk({"choices": [{"delta": delta, "logprobs": scores}]}):
                return


class FakeVoice:
    def __init__(self, words):
        self._words = words

    def sentence(self):
        said = []

        def grow(text, finished):
            for word in text.split()[len(said) :]:
                said.append(word)
                yield np.full(_SAMPLES_PER_WORD, self._words.level(word), np.float32)

        return SimpleNamespace(grow=grow)


class FakeSpeaker:
    """Plays as fast as it can, and stands still after `words_left` words."""

    def __init__(self):
        self.played = [np.zeros(0, np.float32)]
        self.words_left = float("inf")
        self.playing = threading.Lock()  # or a turn could end before its last word is noted

    def open(self, pull):
        closed = threading.Event()

        def play():
            while not closed.wait(0.001):
                with self.playing:
                    self.played.append(pull(_SAMPLES_PER_WORD if self.words_left > 0 else 0))
                self.words_left -= bool(self.played[-1].any())

        threading.Thread(target=play, daemon=True).start()
        return SimpleNamespace(close=closed.set)


class Assistant:
    """Its methods are what the user does. Each returns once Pace has taken it in."""

    def __init__(self, settings):
        self._words = Words()
        self.whisper, self.model = FakeWhisper(self._words), FakeModel()
        self.speaker, self.desktop = FakeSpeaker(), FakeAccessibility(window("Save", "Delete"))
        self.events = []
        self.room_level = 0.001
        self._deliver = None
        self.display, self.ocr, self.vision = FakeDisplay(), FakeOcr(), FakeVision()
        self.input = FakeInput(self.desktop)
        self.system = FakeSystem()
        events = Events()
        parts = Parts(
            whisper=Worker(lambda: self.whisper),
            planner=Worker(lambda: self.model),
            voice=Worker(lambda: FakeVoice(self._words)),
            embedder=NoEmbedder(),
            ocr=self.ocr,
            vision=self.vision,
            speaker=Speaker(self.speaker.open),
            accessibility=lambda: asyncio.sleep(0, self.desktop),
            open_display=lambda: self.display.open(),
            display=lambda: self.display.open(),
            input=lambda: asyncio.sleep(0, self.input),
            system=self.system,
            now=lambda: NOW,
        )
        self.services = wired(settings, events, parts)
        self.conversation = Conversation(self.services, Output.ALOUD)
        self.microphone = Microphone(self._open_input, events)
        self.listener = Listener(
            self.services, self.conversation, self.microphone, lambda: _is_speech
        )

    @property
    def said(self):
        """All that has come out of the speaker."""
        with self.speaker.playing:
            return self._words.read(np.concatenate(self.speaker.played))

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    async def press(self):
        self.listener.start()
        await until(lambda: self._deliver and self.microphone.is_open)
        await self.pause(12)

    async def talk(self, text):
        for word in text.split():
            await self._play(self._words.level(word), frames=8)

    async def pause(self, frames=8):
        await self._play(self.room_level, frames)

    async def release(self, late_words=""):
        self.listener.stop()
        await self.talk(late_words)
        while self._deliver:
            await self.pause(1)

    async def speak(self, text):
        await self.press()
        await self.talk(text)
        await self.release()

    async def ask(self, text):
        """Speak, and wait for the end of the next turn."""
        count = len(self.seen(TurnEnded))
        await self.speak(text)
        return await self.turn(count)

    async def type(self, text):
        await self.conversation.take(self.conversation.draft(text))
        return self.seen(TurnEnded)[-1] if self.seen(TurnEnded) else None

    async def turn(self, number):
        return (await until(lambda: self.seen(TurnEnded)[number:]))[0]

    async def idle(self):
        await until(lambda: self.seen(StateChanged)[-1].state is State.IDLE)

    async def _play(self, level, frames):
        for _ in range(frames):
            if self._deliver:
                self._deliver(_WAVE * np.float32(level))
            await asyncio.sleep(0.001)

    def _open_input(self, deliver):
        self._deliver = deliver
        return SimpleNamespace(close=lambda: setattr(self, "_deliver", None))


def _is_speech(frame):
    return float(frame.std() > 0.05)


async def until(read):
    async with asyncio.timeout(20):
        while not (value := read()):  # noqa: ASYNC110 (any state can be waited for)
            await asyncio.sleep(0.002)
    return value


@asynccontextmanager
async def scripted(**settings):
    pace = Assistant(Settings(language="en", **settings))
    with pace.services.events.subscribed(pace.events.append), closing(pace.services.voice):
        await pace.services.screen.warm()
        yield pace
        await pace.services.stop_looking()
        pace.listener.abort()
        await pace.conversation.close()
        await pace.microphone.closed()
