"""What the three queues share: those of entries, of names and of rooms."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scores.admin.base import ModeratedAdmin
from scores.models import Reason


class Queue(ModeratedAdmin[Any]):
    """Those rows of another list that wait for a moderator. Name it first among the base classes."""

    grounds: list[Reason]

    def waiting(self, ground: str | None = None) -> Q:
        """The rows that wait on this ground, or on any."""
        raise NotImplementedError

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(self.waiting())

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"is_queue": True})

    def _get_obj_does_not_exist_redirect(
        self, request: HttpRequest, opts: Any, object_id: str
    ) -> HttpResponse:
        """Django would guess that the row was deleted. Mostly a colleague has handled it."""
        whole_list = self.admin_site.get_model_admin(opts.concrete_model)
        if whole_list.get_object(request, object_id) is None:
            messages.warning(request, gettext("That row is gone: its data was deleted."))
            return HttpResponseRedirect(reverse(f"admin:{opts.app_label}_{opts.model_name}_changelist"))
        messages.info(request, gettext("This row has been handled, and is no longer in the queue."))
        row_page = f"admin:{whole_list.opts.app_label}_{whole_list.opts.model_name}_change"
        return HttpResponseRedirect(reverse(row_page, args=[object_id]))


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
    """Each ground once, with how many times it was raised."""
    times_by_ground = Counter(map(str, grounds))
    return "; ".join(
        f"{ground} ({times}×)" if times > 1 else ground for ground, times in times_by_ground.items()
    )
