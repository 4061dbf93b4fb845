import gc
import time
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest

from bnquiz import snippets
from bnquiz.bank.lint import lint_measurement
from bnquiz.grading.arithmetic import evaluate
from bnquiz.parameters import parameters, substitute

SCRIPT = "".join(f"x{i} = [{i}, 2.0]\n" for i in range(40))


@pytest.fixture
def slow_collector():
    """It runs often and lets other threads in, as a finalizer that closes a file would."""

    def yield_to_threads(*_):
        time.sleep(0)

    threshold = gc.get_threshold()
    gc.set_threshold(20, 10**9, 10**9)
    gc.callbacks.append(yield_to_threads)
    yield
    gc.callbacks.remove(yield_to_threads)
    gc.set_threshold(*threshold)


@pytest.mark.parametrize(
    "read",
    [
        lambda: parameters(SCRIPT),
        lambda: substitute(SCRIPT, {"x3": list(range(50))}),
        lambda: snippets.read(f"```python\n{SCRIPT}```"),
        lambda: list(lint_measurement(SCRIPT, {"key": "x1"})),
        lambda: evaluate("+".join("12" * 20)),
    ],
    ids=["parameters", "substitute", "paste", "lint", "typed number"],
)
def test_threads_read_code_at_the_same_time(read, slow_collector):
    def at_depth(depth):
        return at_depth(depth - 1) if depth else read()

    alone, filters = read(), list(warnings.filters)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(at_depth, range(20))) == [alone] * 20
    assert gc.isenabled()
    assert warnings.filters == filters


def test_reading_a_script_leaves_its_warnings_to_the_run(recwarn):
    assert parameters(r'pattern = "\d"') == {"pattern": r"\d"}
    assert not recwarn
