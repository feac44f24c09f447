"""The C library, and the prototypes of the functions that plans and results call."""
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import CDLL, POINTER, c_bool, c_char_p, c_double, c_int, c_size_t, c_void_p
from enum import IntEnum
from pathlib import Path

lib = CDLL(str(Path(__file__).with_name("libgpufarm.so.0")))


class Status(IntEnum):
    OK = 0
    BAD_INPUT = 1
    ABSENT = 2
    NO_MEMORY = 3
    INTERNAL = 4


FORMAT_TEXT = 0

_HANDLE, _TEXT, _SIZE = c_void_p, c_char_p, c_size_t
_NEW_HANDLE = POINTER(c_void_p)

# The result's type, and then the parameters'.
PROTOTYPES: dict[str, tuple[type | None, list[type]]] = {
    "gf_version": (_TEXT, []),
    "gf_errors_new": (_HANDLE, []),
    "gf_errors_free": (None, [_HANDLE]),
    "gf_errors_count": (_SIZE, [_HANDLE]),
    "gf_errors_text": (_TEXT, [_HANDLE, _SIZE]),
    "gf_loader_new": (_HANDLE, [_HANDLE, _HANDLE]),
    "gf_loader_add_file": (None, [_HANDLE, _TEXT]),
    "gf_loader_set": (None, [_HANDLE, _TEXT, _TEXT]),
    "gf_loader_finish": (c_int, [_HANDLE, _NEW_HANDLE]),
    "gf_site_free": (None, [_HANDLE]),
    "gf_site_name": (_TEXT, [_HANDLE]),
    "gf_plan_new": (c_int, [_HANDLE, _NEW_HANDLE]),
    "gf_plan_free": (None, [_HANDLE]),
    "gf_plan_series": (
        c_int,
        [_HANDLE, _TEXT, POINTER(POINTER(c_double)), POINTER(_SIZE), _HANDLE],
    ),
    "gf_plan_list_series": (c_int, [_HANDLE, _NEW_HANDLE, _HANDLE]),
    "gf_study_new": (c_int, [_TEXT, _NEW_HANDLE, _HANDLE]),
    "gf_study_free": (None, [_HANDLE]),
    "gf_study_for_format": (None, [_HANDLE, c_int]),
    "gf_study_for_short_text": (None, [_HANDLE]),
    "gf_report_new": (_HANDLE, [c_int]),
    "gf_report_free": (None, [_HANDLE]),
    "gf_report_use_short_text": (None, [_HANDLE, c_bool]),
    "gf_report_add": (c_int, [_HANDLE, _HANDLE]),
    "gf_report_write": (c_int, [_HANDLE, POINTER(_TEXT), POINTER(_SIZE)]),
    "gf_study_get": (c_int, [_HANDLE, _TEXT, _HANDLE]),
    "gf_study_table": (c_int, [_HANDLE, _TEXT, _HANDLE]),
    "gf_study_run": (c_int, [_HANDLE, _HANDLE, _NEW_HANDLE, _HANDLE]),
    "gf_study_run_on_plan": (c_int, [_HANDLE, _HANDLE, _NEW_HANDLE, _HANDLE]),
    "gf_result_free": (None, [_HANDLE]),
    "gf_result_passes": (c_bool, [_HANDLE]),
    "gf_result_currency": (_TEXT, [_HANDLE]),
    "gf_result_figure_count": (_SIZE, [_HANDLE]),
    "gf_result_figure_name": (_TEXT, [_HANDLE, _SIZE]),
    "gf_result_number": (c_int, [_HANDLE, _TEXT, POINTER(c_double)]),
    "gf_result_word": (c_int, [_HANDLE, _TEXT, POINTER(_TEXT)]),
    "gf_result_table_name": (_TEXT, [_HANDLE, _SIZE]),
    "gf_result_row_count": (_SIZE, [_HANDLE, _TEXT]),
    "gf_result_column_count": (_SIZE, [_HANDLE, _TEXT]),
    "gf_result_column_name": (_TEXT, [_HANDLE, _TEXT, _SIZE]),
    "gf_result_column_unit": (_TEXT, [_HANDLE, _TEXT, _SIZE]),
    "gf_result_cell_number": (c_int, [_HANDLE, _TEXT, _SIZE, _TEXT, POINTER(c_double)]),
    "gf_result_cell_text": (c_int, [_HANDLE, _TEXT, _SIZE, _TEXT, POINTER(_TEXT)]),
    "gf_result_finding_count": (_SIZE, [_HANDLE]),
    "gf_result_finding_severity": (c_int, [_HANDLE, _SIZE]),
    "gf_result_finding_rule": (_TEXT, [_HANDLE, _SIZE]),
    "gf_result_finding_message": (_TEXT, [_HANDLE, _SIZE]),
    "gf_result_finding_remedy": (_TEXT, [_HANDLE, _SIZE]),
    "gf_result_finding_file": (_TEXT, [_HANDLE, _SIZE]),
    "gf_result_finding_line": (c_int, [_HANDLE, _SIZE]),
    "gf_result_finding_column": (c_int, [_HANDLE, _SIZE]),
}

for _name, (_result, _parameters) in PROTOTYPES.items():
    getattr(lib, _name).restype = _result
    getattr(lib, _name).argtypes = _parameters


def decode(text: bytes | None) -> str:
    return (text or b"").decode(errors="replace")


@contextmanager
def handle(free: Callable[[c_void_p], object]) -> Iterator[c_void_p]:
    """A null handle for the library to fill, which is freed at the end of the block."""
    made = c_void_p()
    try:
        yield made
    finally:
        free(made)
