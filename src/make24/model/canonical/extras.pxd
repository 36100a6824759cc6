from make24.model.expression cimport Expr
from make24.model.canonical.chains cimport add_cards, in_order, insert
from make24.model.canonical.cores cimport absorbing_power, core_of, signed_core
from make24.model.canonical.spares cimport Spares, no_spares
