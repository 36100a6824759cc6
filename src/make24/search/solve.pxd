from make24.model.expression cimport Expr, card
from make24.model.canonical.chains cimport grouped_left
from make24.model.canonical.cores cimport tidied
from make24.model.canonical.form cimport canonical
from make24.model.canonical.packed cimport PackedTree
from make24.search.kernel.modes cimport Mode
from make24.search.seen cimport Seen
from make24.search.engines cimport Search, start_search
