"""Pipecat as a push-to-talk assistant. It runs in an environment of its own.

Lines on stdin press and release the key. Everything that could be set in its favour is: no wait
after speech, no output pacing, an open microphone, and a history that never grows.
"""

import asyncio
import json
import sys
from pathlib import Path

import miniaudio
from loguru import logger
from pipecat.frames import frames
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.services.openai.llm import OpenAILLMService
from pipecat.services.piper.tts import PiperTTSService
from pipecat.services.whisper.stt import WhisperSTTService
from pipecat.turns.user_start import VADUserTurnStartStrategy
from pipecat.turns.user_stop import SpeechTimeoutUserTurnStopStrategy
from pipecat.turns.user_turn_strategies import UserTurnStrategies
from pipecat.workers.runner import WorkerRunner

IN_RATE, OUT_RATE = 16_000, 22_050


def start(device_class, rate, callback):
    next(callback)
    device = device_class(nchannels=1, sample_rate=rate, buffersize_msec=10)  # as Pace does
    device.start(callback)
    return device


class Loudspeaker(FrameProcessor):
    def __init__(self):
        super().__init__()
        self._sound = bytearray()

    def supply(self):
        samples = yield b""
        while True:
            block = bytes(self._sound[: 2 * samples])
            del self._sound[: len(block)]
            samples = yield block

    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        if isinstance(frame, frames.TTSAudioRawFrame):
            self._sound += frame.audio
            return
        if isinstance(frame, frames.LLMFullResponseEndFrame):
            while self._sound:  # noqa: ASYNC110 (the device's thread drains it)
                await asyncio.sleep(0.05)
            print("done", flush=True)
        await self.push_frame(frame, direction)


async def main(options):
    loop = asyncio.get_running_loop()
    context = LLMContext(list(options["prompt"]))
    strategies = UserTurnStrategies(
        start=[VADUserTurnStartStrategy()],
        stop=[SpeechTimeoutUserTurnStopStrategy(user_speech_timeout=0)],
    )
    aggregators = LLMContextAggregatorPair(
        context, user_params=LLMUserAggregatorParams(user_turn_strategies=strategies)
    )
    loudspeaker = Loudspeaker()
    stages = [
        WhisperSTTService(
            compute_type="int8", settings=WhisperSTTService.Settings(model=options["whisper"])
        ),
        aggregators.user(),
        OpenAILLMService(
            base_url=options["url"],
            api_key="none",
            settings=OpenAILLMService.Settings(model="local", temperature=0, max_tokens=256),
        ),
        PiperTTSService(
            download_dir=Path(options["voice"]), settings=PiperTTSService.Settings(voice="voice")
        ),
        loudspeaker,
    ]
    worker = PipelineWorker(
        Pipeline(stages),
        params=PipelineParams(audio_in_sample_rate=IN_RATE, audio_out_sample_rate=OUT_RATE),
        idle_timeout_secs=None,
        enable_rtvi=False,
    )
    is_held = False

    def capture():
        while True:
            frame = frames.InputAudioRawFrame((yield).tobytes(), IN_RATE, 1)
            if is_held:
                asyncio.run_coroutine_threadsafe(worker.queue_frame(frame), loop)

    runner = WorkerRunner()
    await runner.add_workers(worker)
    running = asyncio.create_task(runner.run())
    print("ready", flush=True)
    devices = []
    while key := (await asyncio.to_thread(sys.stdin.readline)).strip():
        is_held = key == "press"
        if key == "open":
            devices = [
                start(miniaudio.CaptureDevice, IN_RATE, capture()),
                start(miniaudio.PlaybackDevice, OUT_RATE, loudspeaker.supply()),
            ]
            print("opened", flush=True)
        elif key == "close":  # so that it takes nothing from Pace's trials
            for device in devices:
                device.close()
        elif is_held:
            context.set_messages(list(options["prompt"]))
            await worker.queue_frame(frames.VADUserStartedSpeakingFrame())
        else:
            await worker.queue_frame(frames.VADUserStoppedSpeakingFrame(stop_secs=0.2))
    running.cancel()


if __name__ == "__main__":
    logger.remove()
    logger.add(sys.stderr, level="WARNING")
    asyncio.run(main(json.loads(sys.argv[1])))
