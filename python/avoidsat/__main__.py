"""The `avoidsat` command."""

import os
import signal
import sys
import sysconfig

from . import _native


def _main() -> int:
    # The command has its own handler, which keeps what was established.
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    script = sys.argv[0]
    if script.endswith(".py"):
        script = os.path.join(sysconfig.get_path("scripts"), "avoidsat")
    return _native.run_command_line([os.path.abspath(script), *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(_main())
