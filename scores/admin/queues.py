"""The base class and the filter of the three queues: entries, names and rooms."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from scores.admin.base import ModeratedAdmin
from scores.models import Ground


class Queue(ModeratedAdmin[Any]):
    """Narrows another list to the rows that wait for a moderator. It must be the first base class."""

    grounds: list[Ground]

    def waiting(self, ground: str | None = None) -> Q:
        """Returns the condition for the rows that wait on this ground, or on any."""
        raise NotImplementedError

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(self.waiting())

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        """Looks in the whole list, so that a row's page opens even if a colleague has just dealt with it."""
        whole_list = self.admin_site.get_model_admin(self.opts.concrete_model or self.model)
        return whole_list.get_object(request, object_id, from_field)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"is_queue": True})


class GroundFilter(admin.SimpleListFilter):
    title = _("report or flag")
    parameter_name = "ground"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self.queue: Queue = model_admin
        return [(ground.value, str(ground.label)) for ground in self.queue.grounds]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        ground = self.value()
        return queryset.filter(self.queue.waiting(ground)) if ground in self.queue.grounds else queryset


def counted(grounds: Iterable[object]) -> str:
    """Returns a text that names each ground once, with how many times it was raised."""
    times_by_ground = Counter(map(str, grounds))
    return "; ".join(
        f"{ground} ({times}×)" if times > 1 else ground for ground, times in times_by_ground.items()
    )
