"""All that is said of a study's scores, wherever they are shown."""

from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.operations.scoring.caveats import study_caveats
from egolink_desktop.operations.scoring.localization import localization_results
from egolink_desktop.operations.scoring.scorer import Scorer
from egolink_desktop.report.results import Scores, caveats
from egolink_desktop.study.file import Study


def scores_of(study: Study, progress: Progress = unwatched) -> Scores:
    scorer = Scorer.of(study, progress)
    results = scorer.results() + localization_results(study, progress)
    return Scores(results, scorer.pilot_results(), [*caveats(results), *study_caveats(study)])
