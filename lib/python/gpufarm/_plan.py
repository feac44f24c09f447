"""The plan of one site."""
import json
import os
import threading
import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from ctypes import POINTER, c_char_p, c_double, c_size_t, c_void_p
from typing import TypeVar, overload

from ._errors import AbsentError, InputError, UnknownFigureError, check, encode, error_list
from ._library import FORMAT_TEXT, Status, decode, handle, lib
from ._results import Finding, Table, read_figures, read_findings, read_table

Setting = str | float | os.PathLike[str] | Sequence[object] | Mapping[str, object] | None
_Default = TypeVar("_Default")


def _as_yaml(value: Setting) -> str:
    if value is None or isinstance(value, (bool, list, tuple, dict)):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def _free(plan: c_void_p, site: c_void_p) -> None:
    lib.gf_plan_free(plan)
    lib.gf_site_free(site)


class _Handles:
    """A gf_plan and its gf_site, which are freed when nothing refers to this any more."""

    def __init__(self, path: bytes, settings: list[tuple[bytes, bytes]]) -> None:
        self.plan, self.site = c_void_p(), c_void_p()
        # A gf_plan belongs to one thread at a time, and ctypes lets others run during a call.
        self.lock = threading.RLock()
        # Not at exit, when a daemon thread or an exit handler may still be using them.
        weakref.finalize(self, _free, self.plan, self.site).atexit = False
        with error_list() as errors:
            loader = lib.gf_loader_new(None, errors)
            lib.gf_loader_add_file(loader, path)
            for key, value in settings:
                lib.gf_loader_set(loader, key, value)
            check(lib.gf_loader_finish(loader, self.site), errors)
            check(lib.gf_plan_new(self.site, self.plan), errors)


class Plan(Mapping[str, float | str]):
    """A site's figures by name, with its findings, tables and hourly series. plan() makes one."""

    def __init__(self, handles: _Handles) -> None:
        self._handles = handles
        self.name: str = decode(lib.gf_site_name(handles.site))
        with self._result() as result:
            self._figures = read_figures(result)
            self.findings: list[Finding] = read_findings(result)
            self.passes: bool = lib.gf_result_passes(result)
            self.currency: str = decode(lib.gf_result_currency(result))

    @contextmanager
    def _result(self, figure: str | None = None, table: str | None = None) -> Iterator[c_void_p]:
        """What gpufarm-size finds, with --get or --table if one is given."""
        with handle(lib.gf_study_free) as study, handle(lib.gf_result_free) as result:
            with error_list() as errors, self._handles.lock:
                check(lib.gf_study_new(b"size", study, errors), errors)
                if figure is not None:
                    check(
                        lib.gf_study_get(study, encode(figure), errors), errors, UnknownFigureError
                    )
                if table is not None:
                    check(lib.gf_study_table(study, encode(table), errors), errors)
                check(lib.gf_study_run_on_plan(study, self._handles.plan, result, errors), errors)
            yield result

    def __getitem__(self, name: str) -> float | str:
        if name in self._figures:
            return self._figures[name]
        with self._result(figure=str(name)) as result:
            (value,) = read_figures(result).values()
        return value

    def __contains__(self, name: object) -> bool:
        try:
            return super().__contains__(name)
        except InputError:  # The site has no group of that name.
            return False

    def __iter__(self) -> Iterator[str]:
        return iter(self._figures)

    def __len__(self) -> int:
        return len(self._figures)

    def __repr__(self) -> str:
        return f"<gpufarm.Plan of {self.name!r}>"

    @overload
    def get(self, name: str, /) -> float | str | None:
        ...

    @overload
    def get(self, name: str, /, default: float | str | _Default) -> float | str | _Default:
        ...

    def get(self, name: str, /, default: object = None) -> object:
        """The default stands in for an absent figure. A misspelt name still raises."""
        try:
            return self[name]
        except AbsentError:
            return default

    def number(self, name: str) -> float:
        """A figure that must be a number, for code whose types are checked."""
        value = self[name]
        if isinstance(value, str):
            raise InputError(f"error: {name}: this figure is not a number")
        return value

    def table(self, name: str) -> Table:
        """Any table in gpufarm-figures(7) that --table gives, such as "energy.hourly"."""
        with self._result(table=name) as result:
            return read_table(result)

    def report(self, *, full: bool = False) -> str:
        """The text that gpufarm-size prints, or with `full` that of gpufarm-size --full."""
        text = c_char_p()
        with handle(lib.gf_study_free) as study, handle(lib.gf_result_free) as result:
            with handle(lib.gf_report_free) as report, error_list() as errors:
                check(lib.gf_study_new(b"size", study, errors), errors)
                if full:
                    lib.gf_study_for_format(study, FORMAT_TEXT)
                else:
                    lib.gf_study_for_short_text(study)
                # On a plan of its own, so that no earlier question adds to the report.
                check(lib.gf_study_run(study, self._handles.site, result, errors), errors)
                report.value = lib.gf_report_new(FORMAT_TEXT)
                lib.gf_report_use_short_text(report, not full)
                check(lib.gf_report_add(report, result), errors)
                check(lib.gf_report_write(report, text, None), errors)
                return decode(text.value)

    def series(self, name: str) -> list[float]:
        """The 8,760 values of an hourly series, such as "weather.hourly_wetbulb_c"."""
        values, count = POINTER(c_double)(), c_size_t()
        with error_list() as errors, self._handles.lock:
            status = lib.gf_plan_series(self._handles.plan, encode(name), values, count, errors)
            if status == Status.ABSENT:
                raise AbsentError(f"error: {name}: this site does not have it")
            check(status, errors)
            return values[: count.value]

    def list_series(self) -> Table:
        """The hourly series that this site has, in the columns "series", "unit" and "label"."""
        with handle(lib.gf_result_free) as result, error_list() as errors, self._handles.lock:
            check(lib.gf_plan_list_series(self._handles.plan, result, errors), errors)
            return read_table(result)


def plan(path: str | os.PathLike[str], *, set: Mapping[str, Setting] | None = None) -> Plan:
    """Plans a site file as gpufarm-size does. `set` overrides its keys, as --set does.

    A bad design is a plan with findings. Bad input raises InputError.
    """
    settings = [(encode(key), encode(_as_yaml(value))) for key, value in (set or {}).items()]
    return Plan(_Handles(encode(os.fsencode(path)), settings))
