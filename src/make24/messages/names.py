"""The code of each name that data holds in English, such as a puzzle's level."""

LEVEL_NAMES = {
    "easy": "level.easy",
    "medium": "level.medium",
    "hard": "level.hard",
    "expert": "level.expert",
}
SKILL_NAMES = {
    "add": "skill.add",
    "subtract": "skill.subtract",
    "multiply": "skill.multiply",
    "brackets": "skill.brackets",
    "divide": "skill.divide",
    "fractions": "skill.fractions",
    "advanced": "skill.advanced",
}
OPERATION_NAMES = {
    "addition": "operation.addition",
    "subtraction": "operation.subtraction",
    "multiplication": "operation.multiplication",
    "division": "operation.division",
    "power": "operation.power",
    "root": "operation.root",
    "factorial": "operation.factorial",
    "square root": "operation.square_root",
    "leading minus": "operation.leading_minus",
    "joining cards": "operation.joining_cards",
    "decimal point": "operation.decimal_point",
}
PRESET_NAMES = {
    "standard": "preset.standard",
    "advanced": "preset.advanced",
    "countdown": "preset.countdown",
    "krypto": "preset.krypto",
    "fours": "preset.fours",
}
