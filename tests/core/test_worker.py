import asyncio
import threading
from contextlib import aclosing, closing

import pytest

from pace.core.worker import Worker


@pytest.fixture
def worker():
    with closing(Worker(list)) as worker:
        yield worker


async def test_jobs_share_one_engine_in_order_off_the_loop(worker):
    await asyncio.gather(*(worker.run(lambda engine, n=n: engine.append(n)) for n in range(5)))
    assert await worker.run(list) == [0, 1, 2, 3, 4]
    assert await worker.run(lambda _: threading.get_ident()) != threading.get_ident()


async def test_a_load_that_failed_is_tried_again():
    divisors = [1, 0]
    with closing(Worker(lambda: 6 // divisors.pop())) as worker:
        with pytest.raises(ZeroDivisionError):
            await worker.run(str)
        assert await worker.run(str) == "6"


async def test_a_cancelled_job_that_has_not_started_never_runs(worker):
    gate = threading.Event()
    first = asyncio.create_task(worker.run(lambda _: gate.wait(10)))
    second = asyncio.create_task(worker.run(lambda engine: engine.append("ran")))
    await asyncio.sleep(0)
    second.cancel()
    await asyncio.wait([second])
    gate.set()
    await first
    assert await worker.run(list) == []


async def test_a_stream_gives_every_item_and_then_the_error(worker):
    def job(_, put):
        for item in (0, None, ""):
            put(item)
        raise KeyError

    items = []
    with pytest.raises(KeyError):
        async for item in worker.stream(job):
            items.append(item)
    assert items == [0, None, ""]


async def test_a_job_stops_when_its_reader_leaves(worker):
    left = threading.Event()

    def job(engine, put):
        put("first")
        left.wait(10)
        engine.append(put("second"))

    async with aclosing(worker.stream(job)) as items:
        await anext(items)
    left.set()
    assert await worker.run(list) == [True]
