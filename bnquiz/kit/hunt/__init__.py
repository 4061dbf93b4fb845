"""Judging the repair of a bug hunt. docs/hunts.md tells how to write one."""

from bnquiz.kit.hunt.repair import Hunt, Symptom, judge
from bnquiz.kit.hunt.watching import Call, altered, gap, spoilt, watched

__all__ = ["Call", "Hunt", "Symptom", "altered", "gap", "judge", "spoilt", "watched"]
