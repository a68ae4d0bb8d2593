"""The exception for every error that a user is told about."""


class Refusal(Exception):
    """Something was not done, and nothing changed.

    `name` is for programs and tests. The user's message is the catalogue's `refusal.<name>`,
    filled in with `details`.
    """

    def __init__(self, name: str, /, **details: object) -> None:
        super().__init__(name)
        self.name = name
        self.details = details
