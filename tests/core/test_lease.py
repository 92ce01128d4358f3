import asyncio

from pace.core.lease import ComputeLease


async def is_waiting(task):
    for _ in range(5):
        await asyncio.sleep(0)
    return not task.done()


async def test_background_work_waits_for_the_last_of_overlapping_turns():
    lease = ComputeLease()
    await lease.background_step()
    with lease.for_turn():
        with lease.for_turn():
            step = asyncio.create_task(lease.background_step())
            assert await is_waiting(step)
        assert await is_waiting(step)
    await step


async def test_background_work_cannot_slip_between_two_turns():
    lease = ComputeLease()
    with lease.for_turn():
        step = asyncio.create_task(lease.background_step())
        assert await is_waiting(step)
    with lease.for_turn():
        assert await is_waiting(step)
    await step
