"""Playing, pausing and skipping in whichever player is meant."""

from pace.actions.system.watching import watch
from pace.actions.tools import ActionError, Plan, Report, Risk, Tool, tool
from pace.core.actions import Outcome
from pace.core.phrases import Phrases
from pace.desktop.system import MediaAction, Playback, Player, System


def media_tools(system: System, say: Phrases) -> list[Tool]:
    last_used = ""

    def rank(player: Player) -> tuple[bool, bool, bool]:
        """What is heard comes first, and "play" resumes what Pace paused."""
        playback = player.playback
        return playback is Playback.PLAYING, player.id == last_used, playback is Playback.PAUSED

    @tool(risk=Risk.HARMLESS, undo=None)
    async def media(action: MediaAction) -> Plan:
        """Play, pause, stop or skip the music or video."""
        players = system.players

        async def perform(_: bool) -> Report:
            nonlocal last_used
            before = max(await players.all(), key=rank, default=None)
            if before is None:
                raise ActionError(say("no_player"))
            if action in ("pause", "stop") and before.playback is not Playback.PLAYING:
                return Report(Outcome.CONFIRMED, say("nothing_playing"))
            last_used = before.id
            await players.send(before.id, action)

            def is_done(now: list[Player]) -> bool:
                return _shows(action, before, next((p for p in now if p.id == before.id), None))

            if is_done(await watch(players.all, is_done)):
                return Report(Outcome.CONFIRMED, say(f"media_{action}_done"))
            if action in ("next", "previous"):  # it may have gone back to the track's start
                return Report(Outcome.UNVERIFIED, say("same_track"))
            return Report(Outcome.NO_EFFECT, say("player_ignored"))

        return Plan(say(f"media_{action}"), perform)

    return [media]


def _shows(action: MediaAction, before: Player, now: Player | None) -> bool:
    if action in ("next", "previous"):
        return now is not None and now.track != before.track
    is_playing = now is not None and now.playback is Playback.PLAYING
    return is_playing == (action == "play")
