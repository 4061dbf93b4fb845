"""The one place that tells the kinds of question apart."""

from typing import Any, assert_never

from bnquiz.bank.schema import Choice, Code, Demo, Hunt, Number, Open
from bnquiz.bank.variant import Variant
from bnquiz.grading.choice import ChoiceKind
from bnquiz.grading.code import CodeKind
from bnquiz.grading.hunt import HuntKind
from bnquiz.grading.kind import Kind
from bnquiz.grading.open import OpenKind


def kind_of(variant: Variant) -> Kind[Any]:
    match spec := variant.question.spec:
        case Number():
            from bnquiz.grading.number import NumberKind  # its patterns would delay every launch

            return NumberKind(variant, spec)
        case Choice():
            return ChoiceKind(variant, spec)
        case Hunt():
            return HuntKind(variant, spec)
        case Code():
            return CodeKind(variant, spec)
        case Open():
            return OpenKind(variant, spec)
        case Demo():
            return Kind(variant, spec)
        case _:
            assert_never(spec)
