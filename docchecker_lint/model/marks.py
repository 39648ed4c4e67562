"""The evidence that the encoder is handed: a set of bits for each word, and one for each claim.

A trained model depends on the position of each bit, so new ones go at the end.
"""


class Mark:
    """What is known of one word. Plain integers, since enum arithmetic is slow on a hot path."""

    # A word of the claim, as a whole name or literal:
    GONE_NAME = 1 << 0
    GONE_PARAMETER = 1 << 1
    GONE_FROM_FILE = 1 << 2
    GONE_LITERAL = 1 << 3
    REPLACED = 1 << 4
    IN_HELPER = 1 << 5
    PARAMETER = 1 << 6
    SET_AS_CODE = 1 << 7
    SHAPED = 1 << 8
    # A stem, in the claim or in the code:
    IN_CODE = 1 << 9
    VANISHED = 1 << 10
    APPEARED = 1 << 11
    RARER = 1 << 12
    COMMONER = 1 << 13
    ON_CHANGED_LINE = 1 << 14
    LEFT_SIGNATURE = 1 << 15
    LEFT_RETURN_TYPE = 1 << 16
    LEFT_RETURNS = 1 << 17
    LEFT_RAISES = 1 << 18
    LEFT_FUNCTION_NAME = 1 << 19
    IN_FUNCTION_NAME = 1 << 20
    # A word of the code:
    CODE = 1 << 21
    REMOVED = 1 << 22
    ADDED = 1 << 23
    IN_SIGNATURE = 1 << 24
    IN_RETURN = 1 << 25
    IN_CLAIM = 1 << 26
    IN_STRING = 1 << 27
    STARTS_LINE = 1 << 28
    # More of the claim's words:
    GONE_CALLEE = 1 << 29
    GONE_LOCAL = 1 << 30
    GONE_MEMBER = 1 << 31  # the code no longer has `Other.name`, though it may have each part
    SPELLS_GONE_NAME = 1 << 32  # alone or with its neighbours, as "cache file" spells `CacheFile`
    OPPOSED = 1 << 33  # its opposite came into the code
    CAPITALISED = 1 << 34  # within a sentence
    OPENS_DOC = 1 << 35
    AFTER_ARTICLE = 1 << 36
    IN_STATED_TYPE = 1 << 37
    LEFT_OWN_TYPE = 1 << 38  # the declared type of the parameter or result that the claim is about
    IN_OWN_TYPE = 1 << 39
    LOST_SHAPE = 1 << 40  # such as "list", where that type was one and is no longer
    STEM_IN_HELPER = 1 << 41
    STEM_IN_SIGNATURE = 1 << 42
    LEFT_CONDITIONS = 1 << 43
    JOINED_CONDITIONS = 1 << 44
    OF_REMOVED_PARAMETER = 1 << 45  # one with no successor
    OF_RENAMED_PARAMETER = 1 << 46
    OF_RETYPED_PARAMETER = 1 << 47
    OF_NEW_DEFAULT = 1 << 48
    LEFT_STRINGS = 1 << 49
    LEFT_CALLS = 1 << 50


MARK_COUNT = 51
