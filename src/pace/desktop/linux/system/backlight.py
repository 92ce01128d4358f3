"""A built-in screen's brightness. Only root may write its file, so logind does it for us."""

import asyncio
from pathlib import Path

from dbus_fast import BusType

from pace.core.errors import UnavailableError
from pace.desktop.linux.bus import call
from pace.desktop.linux.system.buses import visiting
from pace.desktop.system import Brightness

DEVICES = Path("/sys/class/backlight")
PREFERRED = ("firmware", "platform", "raw")  # the kernel's advice, where a screen has several
LOGIND = "org.freedesktop.login1"
OWN_SESSION = "/org/freedesktop/login1/session/auto"


class LogindBacklight:
    async def brightness(self) -> Brightness:
        return (await asyncio.to_thread(_device))[1]

    async def set_brightness(self, brightness: Brightness) -> None:
        name, _ = await asyncio.to_thread(_device)
        failure = "logind did not let Pace set the brightness; run Pace in your desktop session."
        async with visiting(BusType.SYSTEM, failure) as bus:
            method = f"{LOGIND}.Session.SetBrightness"
            await call(bus, LOGIND, OWN_SESSION, method, "ssu", "backlight", name, brightness.step)


def _device() -> tuple[str, Brightness]:
    def rank(device: Path) -> int:
        return PREFERRED.index((device / "type").read_text().strip())

    try:
        device = min(sorted(DEVICES.iterdir()), key=rank)
        step, steps = (int((device / n).read_text()) for n in ("brightness", "max_brightness"))
    except (OSError, ValueError) as error:
        raise UnavailableError(
            "This screen has no backlight that Pace can set; use the monitor's own buttons."
        ) from error
    return device.name, Brightness(step, max(steps, 1))
