from make24.model.cards cimport read_hand, read_number
