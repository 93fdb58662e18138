"""R's three stream formats, parsed by rdata.

Its own conversion is not used, because it turns dates into numbers and misreads deferred strings
and descending sequences.
"""

import struct
from typing import Any

import numpy as np
from rdata.parser import RObject, RObjectType
from rdata.parser._ascii import ParserASCII
from rdata.parser._binary import ParserBinary
from rdata.parser._parser import Parser, parse_r_object_info
from rdata.parser._xdr import ParserXDR

# Functions and models in a workspace refer to things that rdata does not know. A package is
# stored like a namespace, and the base namespace and the unbound value like NULL.
_STORED_ALIKE = {248: 249, 250: 254, 252: 254}
_LATIN1_FLAG, _UTF8_FLAG = 1 << 14, 1 << 15


class _Reader(Parser):
    """Adds raw vectors to rdata, and reads a character vector straight into a list of text."""

    encoding = "utf-8"
    _unread: int | None = None

    def _next_int(self) -> int:
        return super().parse_int()

    def _raw(self, length: int) -> bytes:
        return self.parse_string(length)

    def parse_int(self) -> int:
        value, self._unread = self._unread, None
        return self._next_int() if value is None else value

    def parse_extra_info(self, versions: Any) -> Any:
        info = super().parse_extra_info(versions)
        if info.encoding and info.encoding != "ANSI_X3.4-1968":  # the C locale says nothing
            self.encoding = info.encoding
        return info

    def parse_R_object(  # noqa: N802
        self, reference_list: Any = None, bytecode_rep_list: Any = None, info_int: int | None = None
    ) -> RObject:
        reference_list = [] if reference_list is None else reference_list
        if info_int is None:
            flags = self._flags()
            info = parse_r_object_info(flags)
            if info.type in (RObjectType.STR, RObjectType.RAW):
                length = self.parse_int()
                is_text = info.type is RObjectType.STR
                value = [self._text() for _ in range(length)] if is_text else self._raw(length)
                attributes = self.parse_R_object(reference_list) if info.attributes else None
                return RObject(info, value, attributes)
            self._unread = flags
            if info.type is RObjectType.LIST:
                return self._pairlist(reference_list)
        return super().parse_R_object(reference_list, bytecode_rep_list, info_int)

    def _flags(self) -> int:
        flags = self.parse_int()
        return _STORED_ALIKE.get(flags, flags)

    def _pairlist(self, references: list[RObject]) -> RObject:
        """In a loop, because a workspace is one long pairlist and would exhaust the stack."""
        cells = []
        while (info := parse_r_object_info(flags := self._flags())).type is RObjectType.LIST:
            attributes = self.parse_R_object(references) if info.attributes else None
            tag = self.parse_R_object(references) if info.tag else None
            cells.append((info, attributes, tag, self.parse_R_object(references)))
        self._unread = flags
        rest = self.parse_R_object(references)
        for info, attributes, tag, value in reversed(cells):
            rest = RObject(info, (value, rest), attributes, tag)
        return rest

    def _text(self) -> str | None:
        flags, length = self._next_int(), self._next_int()
        if length < 0:
            return None
        # R reads text that is marked Latin-1 as Windows-1252, and shows stray bytes as escapes.
        marked = "cp1252" if flags & _LATIN1_FLAG else "utf-8" if flags & _UTF8_FLAG else None
        return self.parse_string(length).decode(marked or self.encoding, "backslashreplace")


class _XdrReader(_Reader, ParserXDR):
    def _next_int(self) -> int:
        return int(struct.unpack(">i", self.file.read(4))[0])


class _NativeReader(_Reader, ParserBinary):
    pass


class _AsciiReader(_Reader, ParserASCII):
    def _readline(self) -> str:
        line = super()._readline()
        return repr(float.fromhex(line)) if self._in_numbers and "0x" in line else line

    _in_numbers = False

    def parse_double_array(self) -> Any:
        self._in_numbers = True
        values = super().parse_double_array()
        self._in_numbers = False
        return values

    def _raw(self, length: int) -> bytes:
        return np.array([int(self._readline(), 16) for _ in range(length)], np.uint8).tobytes()


READERS: dict[bytes, Any] = {b"X": _XdrReader, b"B": _NativeReader, b"A": _AsciiReader}
