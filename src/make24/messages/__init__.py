"""Every sentence that make24 says. Logic names one by a code, and gives its parameters.

The catalogue, `en.json`, is in i18next's JSON format, version 4. A sentence marks its places as
`{{name}}` or `{{name, format}}`, and one with a parameter `count` may have the forms `_one` and
`_other`.
"""

from make24.messages.sentences import (
    FORMATS,
    LONG_QUOTED,
    MAX_QUOTED,
    Message,
    catalogue,
    quoted,
    text,
)

__all__ = ["FORMATS", "LONG_QUOTED", "MAX_QUOTED", "Message", "catalogue", "quoted", "text"]
