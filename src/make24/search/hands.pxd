from make24.model.expression cimport Expr, card

cpdef list sorted_cards(hand, rules)
cpdef list usable_cards(list[Expr] cards, rules)
cpdef tuple rule_stages(rules)
