"""A series' score in words."""

from bot.table.series import Series
from cogs.messages.context import RenderContext


def series_lines(render: RenderContext, series: Series | None, *, with_remark: bool = True) -> list[str]:
    """The wins and who has had the most laughs, and a remark on a streak or a first win."""
    texts = render.texts
    scores = [score for score in series.scores if render.stored.user_of(score.who)] if series else []
    winners = sorted((score for score in scores if score.wins), key=lambda score: -score.wins)
    parts = (
        [f"🏆 {' · '.join(f'{render.short_name(score.who)} {score.wins}' for score in winners)}"]
        if winners
        else []
    )
    if most := max((score.laughs for score in scores), default=0):
        names = " & ".join(render.short_name(score.who) for score in scores if score.laughs == most)
        parts.append(texts("series-laughs", who=names, count=most))
    lines = [texts("series-score", score=" · ".join(parts))] if parts else []
    last = next((score for score in scores if series and score.who == series.last_winner), None)
    if series and last and with_remark and (series.streak > 1 or last.wins == 1):
        lines.append(texts("series-remark", who=render.short_name(last.who), streak=series.streak))
    return lines
