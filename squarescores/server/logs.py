"""A link is a password, so no log may hold one."""

import logging
import re

# A path under a link, even a mistyped one, or a key that a database error quotes.
LINK = re.compile(r"(\b[tw](?:/|%2F)|_key\)=\()[\w-]{12,}", re.IGNORECASE)


class WithoutLinks(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return LINK.sub(r"\1[hidden]", super().format(record))
