"""The database field that stores dice, and the constraint that checks them."""

from typing import Any

from django.db import models
from django.db.models.functions import Length
from django.db.models.lookups import Exact

Digits = tuple[int, ...]


class DigitsField(models.Field[Digits, Digits]):
    """Up to six faces or positions, stored as their digits: (4, 1, 6) is "416"."""

    def db_type(self, connection: object) -> str:
        return "varchar(6)"

    def to_python(self, value: Any) -> Any:
        return tuple(map(int, value)) if isinstance(value, str) else value

    def from_db_value(self, value: str | None, expression: object, connection: object) -> Any:
        return self.to_python(value)

    def get_prep_value(self, value: Any) -> Any:
        return None if value is None else "".join(map(str, value))

    def value_to_string(self, obj: models.Model) -> str:
        return str(self.get_prep_value(self.value_from_object(obj)))


def six_faces(field: str) -> models.Q:
    """Returns the condition that the column has six digits from 1 to 6.

    It uses LTRIM because SQLite has no regular expressions of its own.
    """
    others = models.Func(field, models.Value("123456"), function="LTRIM", output_field=models.CharField())
    return models.Q(Exact(Length(field), 6), Exact(Length(others), 0))
