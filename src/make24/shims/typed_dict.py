"""TypedDict, in the form that pydantic can describe wherever pydantic is installed.

On Python 3.11 it refuses the standard library's, and it always brings typing_extensions along.
"""

try:
    from typing_extensions import TypedDict
except ImportError:
    from typing import TypedDict

__all__ = ["TypedDict"]
