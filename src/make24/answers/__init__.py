"""Reading and judging an answer. Nothing here knows of the search, so each can test the other.

Text passes through these stages, in time that is linear in its length:

    replies   what a model said, without its thinking and its end tokens
    locate    the passage that holds the final answer
    spelling  Unicode, Markdown, LaTeX and Polish notation, as ASCII infix
    words     the rounds, apart from the words around them, which `remarks` and `claims` weigh
    parse     one side of an equation, in the order in which it is worked out
    table     each round, played on the values that are left
    rounds    all the rounds together, against the target
    checker   the verdict
"""
