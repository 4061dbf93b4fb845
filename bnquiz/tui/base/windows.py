"""Textual's Windows driver, made to heed TEXTUAL_DISABLE_KITTY_KEY as the others do."""

import sys

from textual import constants

_KITTY_KEYS_ON = "\x1b[>1u"

if sys.platform == "win32":
    from textual.drivers.windows_driver import WindowsDriver

    class Driver(WindowsDriver):
        def write(self, data: str) -> None:
            if not (data == _KITTY_KEYS_ON and constants.DISABLE_KITTY_KEY):
                super().write(data)
