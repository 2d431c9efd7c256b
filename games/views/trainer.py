"""The way in to learning, and the trainer: a position, an answer, and the verdict on it."""

from collections.abc import Collection

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.display.table.positions import ShownPosition
from games.display.trainer.next_step import next_step
from games.display.trainer.progress import ShownProgress
from games.domain.refusals import Refusal
from games.domain.trainer import drills, training
from games.domain.trainer.drills import Drill
from games.domain.trainer.training import Progress
from games.web.forms import valid_fields
from games.web.players import cookies
from games.web.responses import allows, page, redirect
from games.web.trainer.answers import AnswerForm, topic_named, verdict_url
from games.web.trainer.keeping import drop_cookie, hands_over_answers, keep_answer, progress_of


class NoSuchDrill(Refusal):
    status = 404

    def __init__(self) -> None:
        super().__init__(_("The trainer has no such position for you. Nothing was counted."))


@allows("GET")
def learn(request: HttpRequest) -> HttpResponse:
    progress = progress_of(request, cookies.player_of(request))
    context = {"next_step": next_step(progress), "progress": ShownProgress(progress, progress.next_drill())}
    return page(request, "games/trainer/learn.html", context)


@allows("GET")
@hands_over_answers
def train(request: HttpRequest) -> HttpResponse:
    progress = progress_of(request, cookies.player_of(request))
    if "drill" not in request.GET:
        return _drill_page(request, progress, progress.next_drill(topic_named(request.GET.get("lesson"))))
    drill = drills.by_signed_id(request.GET["drill"], progress.player)
    if drill is None:
        return _without_drill(request, progress, NoSuchDrill())
    ticked = valid_fields(AnswerForm(request.GET)).get("hold", ())
    return _drill_page(request, progress, drill, ticked=ticked)


@allows("POST")
@hands_over_answers
def answer(request: HttpRequest) -> HttpResponse:
    player = cookies.player_of(request)
    drill = drills.by_signed_id(request.POST.get("drill", ""), player)
    if drill is None:
        cause = NoSuchDrill() if "drill" in request.POST else Refusal(_("The field “drill” is missing."))
        return _without_drill(request, progress_of(request, player), cause)
    form = AnswerForm(request.POST)
    try:
        move = form.chosen()
        step = training.judge(drill, move)
    except Refusal as refusal:
        ticked = form.cleaned_data.get("hold", ())
        return _drill_page(request, progress_of(request, player), drill, refusal, ticked)
    response = redirect(request, verdict_url(drill, move))
    keep_answer(request, response, player, {drill.key: not step.is_mistake})
    return response


@allows("GET")
def verdict(request: HttpRequest) -> HttpResponse:
    progress = progress_of(request, cookies.player_of(request))
    drill = drills.by_signed_id(request.GET.get("drill", ""), progress.player)
    if drill is None:
        return _without_drill(request, progress, NoSuchDrill())
    try:
        step = training.judge(drill, AnswerForm(request.GET).chosen())
    except Refusal as refusal:
        return _drill_page(request, progress, drill, refusal)
    context = {"drill": drill, "step": step, "progress": ShownProgress(progress, drill)}
    return page(request, "games/trainer/verdict.html", context)


@allows("POST")
def restart_course(request: HttpRequest) -> HttpResponse:
    player = cookies.player_of(request)
    if player:
        training.restart_course(player)
    response = redirect(request, reverse("train"))
    drop_cookie(response)
    return response


def _without_drill(request: HttpRequest, progress: Progress, refusal: Refusal) -> HttpResponse:
    context = {"progress": ShownProgress(progress, None), "here": reverse("train")}
    return page(request, "games/trainer/missing.html", context, refusal)


def _drill_page(
    request: HttpRequest,
    progress: Progress,
    drill: Drill | None,
    refusal: Refusal | None = None,
    ticked: Collection[int] = (),
) -> HttpResponse:
    if drill is None:
        return page(request, "games/trainer/done.html", {"progress": ShownProgress(progress, None)})
    context = {
        "drill": drill,
        "shown": ShownPosition(drill.position, ticked),
        "progress": ShownProgress(progress, drill),
        "here": reverse("train", query={"drill": drill.signed_id, "hold": list(ticked)}),
    }
    return page(request, "games/trainer/drill.html", context, refusal)
