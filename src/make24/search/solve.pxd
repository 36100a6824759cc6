from make24.model.canonical.cores cimport tidied
from make24.model.canonical.packed cimport PackedTree
from make24.model.expression cimport Expr, card
from make24.search.engines cimport Search, start_search
from make24.search.hands cimport rule_stages, sorted_cards, usable_cards
from make24.search.kernel.modes cimport Mode
from make24.search.tidying cimport tidy, tidy_packed
