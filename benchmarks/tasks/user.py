"""A simulated person, who talks to one running assistant and follows what it says."""

import json
import re
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from tests.support.program import at_terminal
from tests.support.voices import spoken

VOICES = ("piper-john", "piper-kristin", "piper-ljspeech")
REACTION_SECONDS = 0.2
_DID_NOTHING = re.compile(
    "didn't catch|did nothing|can't do that|whole request again|That sounded like|I don't know"
)

clip = cache(spoken)


@dataclass
class Exchange:
    said: str
    heard: str = ""
    reply: str = ""
    question: str = ""  # "approval" or "choice", if that is what the reply is
    actions: list = field(default_factory=list)

    @property
    def did_nothing(self):
        """Whether Pace said so."""
        if self.actions:
            return all(action["outcome"] == "failed" for action in self.actions)
        return not self.question and bool(_DID_NOTHING.search(self.reply))

    def __str__(self):
        calls = (f"{a['tool']}{a['arguments']} {a['outcome']}" for a in self.actions)
        return f"said {self.said!r}, heard {self.heard!r}: {self.reply!r} [{'; '.join(calls)}]"


class User:
    """Presses the key as soon as a reply begins, which cuts it short, and then speaks or rests."""

    def __init__(self, room, terminal):
        self._room, self._terminal = room, terminal
        self._key = ExitStack()
        self._is_holding = self._is_listening = self._is_asked = False
        self.released = 0.0  # by the clock that a web page has too

    def say(self, words, voice):
        """With no voice, the words are typed at the assistant's terminal."""
        if voice:
            self._press()
            self._room.speaker.forget()
            self._room.say(clip(words, voice))
            self._release()
        else:
            self.rest()
            self._terminal.type(words)
        return self._follow(Exchange(words))

    def decline(self):
        """So that no question is left open for the next task."""
        while self._is_asked:
            self.say("Never mind.", None)

    def rest(self):
        if self._is_holding:
            self._release()
            self.wait_for("idle")

    def close(self):
        self._key.close()

    def wait_for(self, name, seconds=90):
        while (event := self._next(seconds))["name"] != name:
            pass
        return event

    def _follow(self, exchange):
        # Words that are no answer end the turn that asked, and then get a turn of their own.
        turns, self._is_asked = 1 + self._is_asked, False
        event = self.wait_for("thinking")
        while turns:
            previous, event = event["name"], self._next()
            match event["name"]:
                case "Heard":
                    exchange.heard = event["transcript"]
                case "idle" if previous == "Heard":  # taken as an answer
                    turns = 1
                case "idle" if previous in ("thinking", "Notice"):  # silence, or an error
                    self._is_asked = turns > 1
                    break
                case "Asked":
                    exchange.reply, self._is_asked = event["question"], True
                    exchange.question = "choice" if event["is_open"] else "approval"
                    break
                case "Replied":
                    exchange.reply = f"{exchange.reply} {event['text']}".strip()
                    if turns == 1:
                        time.sleep(REACTION_SECONDS)
                        self._hold()
                case "Notice":
                    exchange.reply = f"{exchange.reply} ({event['message']})".strip()
                case "TurnEnded":
                    exchange.actions += event["actions"]
                    turns -= 1
        return exchange

    def _press(self):
        self._hold()
        if not self._is_listening:
            self.wait_for("listening")

    def _hold(self):
        if not self._is_holding:
            self._key.enter_context(self._room.holding())
            self._is_holding, self._is_listening = True, False

    def _release(self):
        self._press()
        self.released = time.time()
        self._key.close()
        self._is_holding = False

    def _next(self, seconds=90):
        event = json.loads(self._terminal.expect("EVENT", seconds))
        name = event.get("state", event["event"])
        if name == "listening":
            self._is_listening = True
        return event | {"name": name}


@contextmanager
def at_assistant(room, env):
    witness = str(Path(__file__).with_name("witness.py"))
    with at_terminal(sys.executable, "-P", witness, env=env) as terminal:
        user = User(room, terminal)
        user.wait_for("Ready", seconds=900)  # the first run downloads
        with closing(user):
            yield user
