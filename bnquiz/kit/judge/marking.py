"""One subject through every check: what passes, what cannot be reached, and what is at fault."""

from contextlib import suppress
from itertools import starmap
from typing import Any

from msgspec.structs import replace

from bnquiz.grading.report import Evidence, Mark, Report
from bnquiz.kit.judge import shapes
from bnquiz.kit.judge.evidence import as_code, contrast
from bnquiz.kit.judge.inputs import Case
from bnquiz.kit.judge.layer import Misnamed
from bnquiz.kit.judge.naming import Namer, same
from bnquiz.kit.judge.shortcuts import Shortcuts, layers_in_graph
from bnquiz.kit.judge.solution import describe, obstacle, own_traceback, place_of
from bnquiz.kit.judge.task import Check, Seen, Subject, Task
from bnquiz.kit.judge.trials import Trials
from bnquiz.language import Text

_BY_HAND = Text("Your code does the work itself", "计算由你的代码自己完成")


class Marking:
    def __init__(self, task: Task, subject: Subject, device: str, seed: int) -> None:
        self._task, self._subject, self._device, self._seed = task, subject, device, seed
        self._yours, self._torch = self._trials(subject), self._trials(task.oracle)
        self._namer = Namer(self._imitation)
        self._report = Report(seed, device)  # it takes the evidence of the first failure
        self._mistakes: list[str] = []
        self._errors: set[object] = set()  # those that a check has failed for
        self._ends: dict[tuple[Case, int], tuple[Seen | BaseException, bool]] = {}
        self._working: list[str] = []
        self._broken: list[str] = []

    def report(self) -> Report:
        task = self._task
        if task.shortcuts and (called := self._shortcut_taken(task.shortcuts)):
            marks = [Mark(_BY_HAND, False), *(Mark(check.name, None) for check in task.checks)]
            message = Text(
                f"Your code called torch's {called}.", f"你的代码调用了 torch 的 {called}。"
            )
            mistake = task.shortcuts.mistake
            return replace(self._report, marks=marks, message=message, mistake=mistake)
        marks = [self._mark(check) for check in task.checks]
        if task.shortcuts:  # code that does nothing at all has not earned this one
            marks.insert(0, Mark(_BY_HAND, any(mark.passed for mark in marks) or None))
        first, *further = list(dict.fromkeys(self._mistakes)) or [""]
        report = replace(self._report, marks=marks, mistake=first or None, further=further)
        if not report.passed:
            return replace(report, readable=False) if self._only_names_are_off() else report
        printed = next(filter(None, self._yours.printed.values()), "")
        remarks = [check.name for check in task.remarks if self._failed(check, check.cases)]
        return replace(report, printed=printed, remarks=remarks)

    def _mark(self, check: Check) -> Mark:
        cases = shapes.on_working_shapes(check.cases, self._working, self._broken)
        # An error that has failed one check says nothing about the next.
        cases = [case for case in cases if not self._is_known_error(self._see(check, case))]
        if not (failed := self._failed(check, cases)):
            return Mark(check.name, True if cases else None)
        ends = [self._see(check, case) for case in failed]
        self._errors |= {place_of(end) for end in ends if isinstance(end, BaseException)}
        aside = self._sort_shapes(check)
        usable = [case for case in cases if not set(case.shapes) & set(self._broken)]
        named = self._name(check, usable)
        if aside:
            named = [*(named or []), *self._name_by_shape(check)] or None
        self._mistakes += named or []
        # A fault may raise on some shapes, and show what it is on the others.
        ran = self._ran(check, failed)
        shown = next(iter(ran)) if named and ran else failed[0]
        message, evidence = self._evidence(check, shown)
        if aside:
            message = Text(f"{aside.en}\n{message.en}", f"{aside.zh}\n{message.zh}")
        if self._report.message is None:
            end, printed = self._see(check, shown), self._yours.printed[shown]
            readable = not (isinstance(end, BaseException) and obstacle(end))
            self._report = replace(
                self._report, message=message, evidence=evidence, printed=printed, readable=readable
            )
        self._namer.ruled_out |= set(check.mimics)
        if check.mend:
            self._yours = self._trials(check.mend(self._subject))
        return Mark(check.name, False, message, follows=named == [] and len(ran) == len(failed))

    def _sort_shapes(self, check: Check) -> Text | None:
        """Sets aside the shapes that fail, if there are others to go on with."""
        if (probe := check.by_shape) is None:
            return None
        ran = self._ran(probe, probe.cases)
        passing = [
            case
            for case in ran
            if self._passes(probe, case) or self._namer.explain(probe, {case: ran[case]})
        ]
        working = list(dict.fromkeys(case.shapes[0] for case in passing))
        broken = [case.shapes[0] for case in probe.cases if case.shapes[0] not in working]
        if not (working and broken):
            return None
        self._working, self._broken = working, list(dict.fromkeys(broken))
        there = [case for case in check.cases if set(case.shapes) & set(working)]
        return shapes.sentence(working, self._broken, not self._failed(check, there))

    def _name_by_shape(self, check: Check) -> list[str]:
        """Faults of the shapes that were set aside, which the other checks will not meet."""
        assert check.by_shape
        runs = {case.shapes for case in self._ran(check.by_shape, check.by_shape.cases)}
        cases = [c for c in check.cases if c.shapes in runs and c.shapes[0] in self._broken]
        seen = self._ran(check, [*self._failed(check, cases), *cases])
        return list(self._namer.explain(check, seen) or []) if seen else []

    def _name(self, check: Check, cases: list[Case]) -> list[str] | None:
        """Empty if the faults that are already named account for the failure."""
        if not (differing := self._ran(check, self._failed(check, cases))):
            return None
        seen = differing | self._ran(check, cases)
        pairs = [(differing[case], self._torch.see(case, check.watch)) for case in differing]
        if signs := [m for m, shows in check.signs.items() if all(starmap(shows, pairs))]:
            return signs
        if check.means and self._amounts_to(check, seen):
            return [check.means]
        if (found := self._namer.explain(check, seen)) is None:
            self._namer.ruled_out |= check.suspects.keys()
            return None
        self._namer.known |= found
        return list(found)

    def _amounts_to(self, check: Check, seen: dict[Case, Seen]) -> bool:
        """Whether the failure is what the check means, and not the effect of another fault."""
        pairs = [(seen[case], self._torch.see(case, check.watch)) for case in seen]
        if self._report.message and not check.independent:
            # With another fault in it, the solution can only be held against itself,
            # and only where it gives numbers.
            controls = [case.control and self._see(check, case.control) for case in seen]
            ends = zip(seen.values(), controls, strict=True)
            pairs = [(yours, control) for yours, control in ends if isinstance(control, dict)]
            if all(same(*pair, check.tolerance) or not same(pair[1], pair[1], 0) for pair in pairs):
                return False
        try:
            return check.only_if is None or all(check.only_if(*pair) for pair in pairs)
        except Exception:  # the values may be of any type
            return False

    def _evidence(self, check: Check, case: Case) -> tuple[Text, Evidence]:
        if isinstance(end := self._see(check, case), BaseException):
            return describe(end), Evidence(as_code(case), traceback=own_traceback(end))
        return contrast(case, end, self._torch.see(case, check.watch), check.tolerance)

    def _failed(self, check: Check, cases: list[Case]) -> list[Case]:
        """The smallest first."""
        return sorted((case for case in cases if not self._passes(check, case)), key=Case.size)

    def _ran(self, check: Check, cases: list[Case]) -> dict[Case, Seen]:
        return {case: end for case in cases if isinstance(end := self._see(check, case), dict)}

    def _see(self, check: Check, case: Case) -> Seen | BaseException:
        return self._end(check, case)[0]

    def _passes(self, check: Check, case: Case) -> bool:
        return self._end(check, case)[1]

    def _end(self, check: Check, case: Case) -> tuple[Seen | BaseException, bool]:
        """Your values or what your code raised, and whether that passes."""
        if (key := (case, id(check))) not in self._ends:
            expected = self._torch.see(case, check.watch)  # if this raises, the fault is ours
            try:
                yours = self._yours.see(case, check.watch)
            except BaseException as error:
                self._ends[key] = error, False
            else:
                self._ends[key] = yours, same(yours, expected, check.tolerance)
        return self._ends[key]

    def _only_names_are_off(self) -> bool:
        return all(passes or isinstance(end, Misnamed) for end, passes in self._ends.values())

    def _is_known_error(self, end: Seen | BaseException) -> bool:
        return isinstance(end, BaseException) and place_of(end) in self._errors

    def _shortcut_taken(self, shortcuts: Shortcuts) -> str | None:
        called: list[str] = []
        for case in shortcuts.cases:
            with suppress(BaseException):  # the checks report it
                names = self._yours.run(case, shortcuts.watch(called))
                called += layers_in_graph(names.get("y")) if shortcuts.layers else []
        return called[0].partition(".")[0] if called else None

    def _trials(self, subject: Subject) -> Trials:
        return Trials(self._task, subject, self._device, self._seed)

    def _imitation(self, suspect: Any) -> Trials:
        return self._trials(self._task.imitate(suspect))
