"""The trainer's form, and the addresses of its pages."""

from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _

from games.domain.trainer import drills
from games.rules.course import TOPICS, Topic
from games.rules.position import Accept, Hold, Move
from games.web.forms import ActionForm
from games.web.table.forms import FigureField, HoldField


class AnswerForm(ActionForm):
    hold = HoldField()
    figure = FigureField(required=False)

    def clean(self) -> None:
        super().clean()
        if "figure" in self.data and not self.cleaned_data.get("figure"):
            self.add_error("figure", _("There is no such figure."))

    def chosen(self) -> Move:
        """Returns the move. As at the table, ticks do not matter when a figure is taken."""
        fields = self.checked()
        return Accept(fields["figure"]) if fields["figure"] else Hold(frozenset(fields["hold"]))


def topic_named(name: str | None) -> Topic | None:
    """Returns the topic that the field `lesson` names, or None if there is no such topic."""
    return next((topic for topic in TOPICS if topic.name.lower() == name), None)


def verdict_url(drill: drills.Drill, move: Move) -> str:
    """Returns the address of the verdict on a move. Its query has the answer's own fields."""
    query = QueryDict(mutable=True)
    query["drill"] = drill.signed_id
    if isinstance(move, Accept):
        query["figure"] = move.figure
    else:
        query.setlist("hold", [str(position) for position in sorted(move.positions)])
    return reverse("drill_verdict", query=query)
