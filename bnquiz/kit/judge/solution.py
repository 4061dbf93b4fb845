"""Loading a learner's source, hearing what it prints, and telling what it raised."""

import io
import linecache
import os
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import CodeType, ModuleType

import torch

from bnquiz.grading.report import FILENAME, PATH_VARIABLE
from bnquiz.kit.judge.interface import definitions, missing
from bnquiz.kit.judge.task import Subject
from bnquiz.lab.limits import NO_GPU, lacks_gpu, no_plots
from bnquiz.language import Problem, Text
from bnquiz.snippets import imports_of, syntax_cause

_MODULE = "your_code"  # not __main__, so a test under a main guard stays out of it
_MAX_ERROR_LENGTH = 300


class Unreadable(Problem):
    """There is nothing to judge."""


def compile_answer(source: str) -> CodeType:
    """So that a traceback can quote its lines."""
    try:
        code = compile(source, FILENAME, "exec", dont_inherit=True, optimize=0)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line, cause = getattr(error, "lineno", None) or 1, syntax_cause(error)
        raise Unreadable(
            f"Syntax error on line {line}: {cause.en}", f"第 {line} 行有语法错误：{cause.zh}"
        ) from error
    lines = [f"{line}\n" for line in source.split("\n")]
    linecache.cache[FILENAME] = (len(source), None, lines, FILENAME)
    return code


def module_for_answer(name: str) -> ModuleType:
    """An empty one, which can import what lies beside the answer's file."""
    module = ModuleType(name)
    module.__file__ = FILENAME
    if path := os.environ.get(PATH_VARIABLE):
        module.__file__ = str(Path(path).absolute())
        sys.path.insert(0, str(Path(path).resolve().parent))
    os.environ["TORCHDYNAMO_DISABLE"] = "1"  # compiling for each shape would outlast the limit
    return module


def load(source: str, name: str, starter: str) -> tuple[Subject, list[Text]]:
    """The starter's imports are given. Test lines that fail below the code are only told of."""
    code, told = compile_answer(source), []
    module = sys.modules[_MODULE] = module_for_answer(_MODULE)
    try:
        with torch.enable_grad():
            exec(imports_of(starter), vars(module))
            exec(code, vars(module))
    except Exception as error:
        if obstacle(error):
            raise
        if callable(getattr(module, name, None)) and _is_below_definitions(error, source):
            what = describe(error)
            en, zh = "The code above it was judged all the same.", "它上面的代码照常评测。"
            told.append(Text(f"{what.en.rstrip('.')}. {en}", f"{what.zh.rstrip('。')}。{zh}"))
        elif re.search(rf"(class|def|as) +{name}\b|\b{name} *=", source):  # else the name is news
            raise
    finally:  # its settings are not the oracle's
        torch.set_default_dtype(torch.float32)
        torch.set_default_device(None)
    subject: Subject | None = getattr(module, name, None)
    if not callable(subject):
        text = missing(name, source, starter)
        raise Unreadable(text.en, text.zh)
    return subject, told


def _is_below_definitions(error: Exception, source: str) -> bool:
    line = next((frame.lineno for frame in _own_frames(error)), None) or 0
    return all((it.end_lineno or 0) < line for it in definitions(source))


@contextmanager
def recording_prints() -> Iterator[io.StringIO]:
    """Keeps what is printed and passes it on, so that it survives a crash."""
    heard, stdout = io.StringIO(), sys.stdout

    class Both:
        def write(self, text: str) -> int:
            heard.write(text)
            return stdout.write(text)

        def __getattr__(self, name: str) -> object:
            return getattr(stdout, name)

    with redirect_stdout(Both()):  # type: ignore[type-var]
        yield heard


def obstacle(error: BaseException) -> Text | None:
    """What kept the code from running, if that says nothing of whether it is right."""
    if isinstance(error, Unreadable):
        return error.text
    if isinstance(error, ModuleNotFoundError):
        name = error.name or error.msg
        return no_plots(error) or Text(
            f"There is no module {name} here. Install it, or do without it.",
            f"找不到模块 {name}。请安装它，或者改成不依赖它的写法。",
        )
    if isinstance(error, NameError) and error.name == "get_ipython":  # an exported notebook's
        return Text(
            "get_ipython() exists only in a notebook. Remove its lines.",
            "get_ipython() 只在 notebook 里才有，请删掉这些行。",
        )
    if isinstance(error, SyntaxError):  # in a module that it imports
        name, line, cause = Path(error.filename or "").name, error.lineno, syntax_cause(error)
        return Text(
            f"Syntax error on line {line} of {name}: {cause.en}",
            f"{name} 的第 {line} 行有语法错误：{cause.zh}",
        )
    return NO_GPU if lacks_gpu(_summary(error)) else None


def describe(error: BaseException) -> Text:
    if isinstance(error, Problem):
        return error.text
    frames = _own_frames(error)
    en, zh = "Running your code", "运行你的代码时"
    if frames:
        en, zh = f"Line {frames[-1].lineno}", f"第 {frames[-1].lineno} 行"
    if isinstance(error, SystemExit):
        return Text(f"{en} called sys.exit().", f"{zh}调用了 sys.exit()。")
    if reason := obstacle(error):
        return Text(f"{en}: {reason.en}", f"{zh}：{reason.zh}")
    summary = _summary(error).partition("\n")[0]
    return Text(f"{en} raised {summary}", f"{zh}抛出了 {summary}")


def own_traceback(error: BaseException) -> str:
    """With the solution's frames alone."""
    if isinstance(error, Unreadable) and isinstance(cause := error.__cause__, SyntaxError):
        return "".join(traceback.format_exception_only(cause)[:-1])[-2000:]
    if not (frames := _own_frames(error)):
        return ""
    return "".join(traceback.format_list(frames[-5:]))[-2000:] + _summary(error)


def place_of(error: BaseException) -> object:
    """Equal for the errors that one line of the solution raises on different inputs."""
    frames = _own_frames(error)
    return type(error), frames[-1].lineno if frames else re.sub(r"\d+", "", _summary(error))


def _own_frames(error: BaseException) -> list[traceback.FrameSummary]:
    return [
        traceback.FrameSummary(FILENAME, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == FILENAME
    ]


def _summary(error: BaseException) -> str:
    return traceback.format_exception_only(error)[-1].strip()[:_MAX_ERROR_LENGTH]
