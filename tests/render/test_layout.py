import io
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from rich._wrap import words
from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment
from rich.style import Style

from bnquiz.bank.variant import draw
from bnquiz.render.layout import wrap_chinese
from bnquiz.render.prose import Prose
from bnquiz.render.typesetting import segments

MIXED = (
    "在 PyTorch 里，momentum 是当前批次的权重，而在另一些框架里它却是旧值的权重（例如 Keras）。" * 6
)


def test_mixed_text_fills_its_lines_and_keeps_punctuation_attached():
    wrap_chinese()
    for width in range(30, 90):
        Console(file=(page := io.StringIO()), width=width).print(MIXED)
        lines = page.getvalue().splitlines()
        assert all(width - 12 <= cell_len(line) <= width for line in lines[:-1])
        assert not any(line[0] in "，。）" or line.rstrip()[-1] == "（" for line in lines)


@settings(derandomize=True, database=None)
@given(st.text("批ab ，。（）“”…").filter(str.strip))
def test_no_character_is_lost(text):
    wrap_chinese()
    assert "".join(word for _, _, word in words(text)) == text


def test_plain_paragraphs_look_as_markdown_would_draw_them(bank, lang):
    def cells(segments):
        lines = Segment.split_lines(segments)
        return [
            [(c, s.style or Style()) for s in line for c in s.text if c != " "] for line in lines
        ]

    console, rng = Console(width=50), Random(0)
    pieces = [*"ab中 `_*[]():-#1.=>!", "\n", "\n\n", "`x y`", "word ", "a_b", "1. ", "7) "]
    texts = [draw(question).prompt for question in bank.questions]
    texts += ["".join(rng.choices(pieces, k=rng.randint(2, 7))) for _ in range(2000)]
    for text in texts:
        parsed = segments(text, "italic", console, console.options)
        assert cells(console.render(Prose(text, "italic"))) == cells(parsed), text
