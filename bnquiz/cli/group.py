"""The `bnquiz` command itself, and how every command's failures are told."""

import errno
import io
import os
import signal
import sys
from typing import Any

import click

from bnquiz.cli.help import Command, Option
from bnquiz.cli.options import Options, shared
from bnquiz.cli.terminal import need_terminal, open_app, print_json
from bnquiz.language import Problem

# What --json still prints, beside "error", when a command could not even begin.
_FAILED: dict[str | None, dict[str, Any]] = {
    "run": {"ok": False, "stdout": "", "values": {}, "device": None, "seconds": 0},
    "answer": {"verdict": "invalid"}
    | dict.fromkeys(("expected", "mistake", "explanation", "device")),
}


class Commands(Command, click.Group):
    command_class = Command

    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        # Windows gives a pipe the code page of its region, though its console takes any character.
        is_code_page = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # a locale may lack γ or ✓
                stream.reconfigure(encoding="utf-8" if is_code_page else None, errors="replace")
        return super().parse_args(context, args)

    def invoke(self, context: click.Context) -> None:
        options, wants_json = context.ensure_object(Options), "--json" in context.args
        try:
            super().invoke(context)
        except (Problem, click.UsageError) as error:
            if wants_json:
                message = str(error) if isinstance(error, Problem) else error.format_message()
                print_json(_FAILED.get(context.invoked_subcommand, {}) | {"error": message})
            if isinstance(error, click.UsageError):
                raise
            click.echo(str(error), err=True)
            context.exit(2)
        except KeyboardInterrupt:
            context.exit(128 + signal.SIGINT)
        except OSError as error:
            if sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename:
                context.exit(1)  # its word for a closed pipe; click knows only EPIPE
            raise
        finally:
            if context.invoked_subcommand != "check":
                options.report_faults()


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    zh="BatchNorm 面试教练，每个答案都由 torch 现场实测。\n\n不带命令时打开首页。",
)
@click.version_option(package_name="bnquiz", cls=Option, zh="显示版本号。")
@shared("seed", "device")
def main(options: Options) -> None:
    """A coach for BatchNorm interviews, with every answer checked live by torch.

    With no command, opens the home screen.
    """
    if click.get_current_context().invoked_subcommand is None:
        need_terminal("bnquiz today --json, bnquiz list, show, answer, stats")
        from bnquiz.tui.home.menu import Home
        from bnquiz.tui.home.setup import after_setup

        open_app(options, lambda: after_setup(Home))
