"""The limits on one run, and what the learner is told when a run ends early."""

import re

from bnquiz.lab.result import Cause, Failure
from bnquiz.language import Text

NO_GPU = Text(
    "The code asks for a GPU (CUDA or MPS) that torch cannot find on this machine. "
    'Remove calls such as .cuda(), or use "cpu".',
    "代码要用 GPU（CUDA 或 MPS），但 torch 在本机找不到这个设备。"
    '请去掉 .cuda() 等调用，或改用 "cpu"。',
)

_TORCH_SAYS = (
    r"Torch not compiled with \w+ enabled",
    r"not linked with support for \w+ devices",
    r"Could not run 'aten::empty\S*' with arguments from the '(CUDA|MPS)' backend",
    r"without (ATen_cuda library|MPS backend)",
    r"'torch\._C' has no attribute '_(cuda|mps)_",
    r"Cannot access accelerator device when none is available",
    r"deserialize object on (a )?CUDA device",
    r"Found no NVIDIA driver|NVIDIA driver on your system is too old",
    r"No (CUDA|HIP) GPUs are available|invalid device ordinal",
    r"MPS backend is supported on",
)


def lacks_memory(summary: str) -> bool:
    """As torch words it on Linux and macOS, and on Windows."""
    return "can't allocate memory" in summary or "Allocator: not enough memory" in summary


def lacks_gpu(summary: str) -> bool:
    """From the text of an error, since torch has no exception class for that."""
    return any(re.search(words, summary) for words in _TORCH_SAYS)


def no_plots(error: BaseException) -> Text | None:
    """What to use, if the error is that a plotting library is missing."""
    name = error.name if isinstance(error, ModuleNotFoundError) else None
    if name not in ("matplotlib", "pylab", "seaborn"):
        return None
    return Text(
        f"{name} is not installed. bnquiz.kit.plot draws in the terminal: "
        'from bnquiz.kit import plot, then plot.histogram("Title", values), curves or bars.',
        f"没有安装 {name}。可以用 bnquiz.kit.plot 直接在终端里画图："
        '先 from bnquiz.kit import plot，再调用 plot.histogram("标题", values)、curves 或 bars。',
    )


SECONDS = 60.0
EXIT_SECONDS = 3.0  # for a script that was stopped to write out its files
OUTPUT_CHARACTERS = 8_000_000
MEMORY_BYTES = 6 * 2**30  # resident, torch included


def failure(cause: Cause, detail: str = "") -> Failure:
    gigabytes, megabytes = f"{MEMORY_BYTES / 2**30:g}", f"{OUTPUT_CHARACTERS / 1e6:g}"
    messages: dict[Cause, tuple[str, str]] = {
        "error": ("The script raised an error.", "脚本抛出了异常。"),
        "assert": ("An assert did not hold.", "有一条 assert 不成立。"),
        "exit": (f"The script called sys.exit({detail}).", f"脚本调用了 sys.exit({detail})。"),
        "input": (
            "input() has no keyboard here. Assign the value in the script instead.",
            "这里的 input() 读不到键盘，请直接在脚本里赋值。",
        ),
        "device": (NO_GPU.en, NO_GPU.zh),
        "time": (
            f"Stopped at the time limit of {detail} s.",
            f"已达到 {detail} 秒的时间上限，运行已停止。",
        ),
        "memory": (
            f"Stopped: the script asked for too much memory. The limit is {gigabytes} GB.",
            f"脚本申请的内存过多，运行已停止。上限是 {gigabytes} GB。",
        ),
        "output": (
            f"Stopped at the output limit ({megabytes} MB of text, 64 MB with plots).",
            f"已达到输出上限（文本 {megabytes} MB，含图表 64 MB），运行已停止。",
        ),
        "crash": (
            "The script's process crashed or was killed before it finished.",
            "脚本进程在结束之前崩溃或被终止了。",
        ),
        "cancelled": ("Stopped.", "已停止。"),
    }
    return Failure(cause, Text(*messages[cause]), "" if cause in ("exit", "time") else detail)
