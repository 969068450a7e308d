"""All that is said of a study's scores, wherever they are shown."""

from egolink_desktop.model.progress import Progress, unwatched
from egolink_desktop.operations.scoring.baselines import beside
from egolink_desktop.operations.scoring.caveats import study_caveats
from egolink_desktop.operations.scoring.localization import localization_results
from egolink_desktop.operations.scoring.scorer import Scorer
from egolink_desktop.report.results import PEOPLE, Scores, caveats
from egolink_desktop.study.file import Study


def scores_of(study: Study, progress: Progress = unwatched) -> Scores:
    scorer = Scorer.of(study, progress)
    scored = scorer.results()
    models = [each for each in scored if each.who not in PEOPLE]
    comparisons = [
        each for people in scored if people.who in PEOPLE for each in beside(scorer, people, models)
    ]
    results = scored + localization_results(study, progress)
    return Scores(comparisons, results, scorer.pilot_results(), [*caveats(results), *study_caveats(study)])
