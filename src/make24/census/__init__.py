"""Which hands reach which targets, for every hand of a pool."""

from make24.census.vectors import use_widest_vectors

use_widest_vectors()
